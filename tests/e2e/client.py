"""A browser without JavaScript: it keeps cookies, and shows each reply as it came."""

import html
import http.client
import re
import uuid
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from harness import PASSWORD, PATIENCE


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def hidden_fields(self):
        found = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', self.text)
        return {html.unescape(name): html.unescape(value) for name, value in found}

    def text_areas(self):
        found = re.findall(r'<textarea[^>]* name="([^"]*)"[^>]*>\n(.*?)</textarea>', self.text, re.S)
        return {html.unescape(name): html.unescape(value) for name, value in found}


def multipart(fields, files):
    """`fields` is a dictionary or a list of pairs. `files` maps a field to a file's name and bytes."""
    boundary = uuid.uuid4().hex
    parts = [(f'name="{name}"', value.encode()) for name, value in (fields.items() if isinstance(fields, dict) else fields)]
    parts += [(f'name="{field}"; filename="{name}"', data) for field, (name, data) in files.items()]
    heads = (f"--{boundary}\r\nContent-Disposition: form-data; {about}\r\n\r\n".encode() for about, _ in parts)
    body = b"".join(head + data + b"\r\n" for head, (_, data) in zip(heads, parts))
    return f"multipart/form-data; boundary={boundary}", body + f"--{boundary}--\r\n".encode()


class Client:
    def __init__(self, server, user=None, headers=None):
        self.address = urlsplit(server.url).netloc
        self.cookies = {}
        self.headers = headers or {}
        if user:
            reply = self.post("/login", {"name": user, "password": PASSWORD})
            assert reply.status == 303, reply.text

    def connect(self):
        return http.client.HTTPConnection(self.address, timeout=PATIENCE)

    def open(self, method, path, body=None, headers=None):
        """Returns the response unread, for streams."""
        connection = self.connect()
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection.request(method, path, body, {"Cookie": cookies, "Connection": "close", **self.headers, **(headers or {})})
        response = connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies.update({name: cookie.value for name, cookie in SimpleCookie(header).items()})
        self.cookies = {name: value for name, value in self.cookies.items() if value}
        return response

    def request(self, method, path, body=None, headers=None):
        with self.open(method, path, body, headers) as response:
            return Reply(response.status, response.headers, response.read())

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def csrf(self):
        return self.get("/login").hidden_fields()["csrf"]

    def post(self, path, fields=None, files=None, headers=None):
        """Adds the CSRF token unless `fields` has one."""
        fields = dict(fields or {})
        if "csrf" not in fields:
            fields["csrf"] = self.csrf()
        kind, body = multipart(fields, files) if files else ("application/x-www-form-urlencoded", urlencode(fields))
        return self.request("POST", path, body, {"Content-Type": kind, **(headers or {})})
