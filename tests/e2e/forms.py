"""Finds the forms of a site by following its links, and sends them as a browser without JavaScript does."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from html.parser import HTMLParser
from urllib.parse import parse_qs, urldefrag, urlencode, urljoin, urlsplit

from client import Client, Reply, multipart
from harness import BINARY

Fields = list[tuple[str, str]]
Files = dict[str, tuple[str, bytes]]

# Following these would change the visitor's settings, never end, or start slow work on a bundled problem.
NOT_FOLLOWED = re.compile(r"^/(preferences|static|api)|\.\w+$|/(events|news)$|^/admin/problems/(nightmare|pushbox)")
PAGES_OF_A_KIND = 4


@dataclass
class Control:
    name: str
    kind: str  # An input's type, "textarea" or "select".
    value: str
    attributes: dict[str, str]
    options: list[str] = field(default_factory=list)

    @property
    def is_text(self) -> bool:
        return self.kind in ("text", "search", "textarea")

    @property
    def is_sent(self) -> bool:
        return self.kind != "file" and (self.kind not in ("checkbox", "radio") or "checked" in self.attributes)


@dataclass
class Form:
    """A form with one of its buttons pressed."""

    page: str
    action: str
    is_multipart: bool
    controls: list[Control]
    button: Fields

    @property
    def kind(self) -> str:
        """The same for the forms in all rows of a list, and on all pages of one route."""
        choices = [value for name, value in self.button if name not in ("name", "id") and not value.isdigit()]
        return " ".join([route_of("POST", self.action), *choices])

    def untouched(self) -> Fields:
        return [(control.name, control.value) for control in self.controls if control.is_sent] + self.button

    def send(self, client: Client, fields: Fields, files: Files | None = None) -> Reply:
        fields = [(name, value.replace("\n", "\r\n")) for name, value in fields]
        kind, body = "application/x-www-form-urlencoded", urlencode(fields)
        if self.is_multipart:
            kind, body = multipart(fields, files or {})
        site = f"http://{client.address}"
        return client.request("POST", self.action, body, {"Content-Type": kind, "Origin": site, "Referer": site + self.page})


class Page(HTMLParser):
    """The links of a page, and its forms that post."""

    def __init__(self, address: str, html: str) -> None:
        super().__init__()
        self.address = address
        self.links: list[str] = []
        self.forms: list[Form] = []
        self._form: dict[str, str] = {}
        self._controls: list[Control] = []
        self._tag = ""
        self.feed(html)

    def _resolve(self, link: str) -> str:
        return urldefrag(urljoin(self.address, link)).url

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._tag = tag
        if tag == "a" and given.get("href", "").startswith("/") and "download" not in given:
            self.links.append(self._resolve(given["href"]))
        elif tag == "form":
            self._form, self._controls = given, []
        elif self._form.get("method") != "post" or "disabled" in given or "form" in given:
            self._tag = ""
        elif tag in ("input", "textarea", "select") and "name" in given:
            kind = given.get("type", "text") if tag == "input" else tag
            self._controls.append(Control(given["name"], kind, given.get("value", "on" if kind == "checkbox" else ""), given))
        elif tag == "option" and self._controls[-1].kind == "select":
            menu = self._controls[-1]
            menu.options.append(given["value"])
            if "selected" in given or len(menu.options) == 1:
                menu.value = given["value"]
        elif tag == "button" and given.get("type", "submit") == "submit":
            action = self._resolve(given.get("formaction", self._form.get("action", "")))
            pressed = [(given["name"], given.get("value", ""))] if "name" in given else []
            self.forms.append(Form(self.address, action, "enctype" in self._form, self._controls, pressed))

    def handle_data(self, data: str) -> None:
        if self._tag == "textarea":
            self._controls[-1].value = data.replace("\r\n", "\n").removeprefix("\n")

    def handle_endtag(self, tag: str) -> None:
        self._tag = ""
        if tag == "form":
            self._form = {}

    def form(self, kind: str) -> Form | None:
        return next((form for form in self.forms if form.kind == kind), None)


@cache
def routes() -> list[str]:
    return subprocess.run([BINARY.parent / "tests/list_routes"], capture_output=True, text=True, check=True).stdout.splitlines()


def route_of(method: str, address: str) -> str:
    request = f"{method} {urlsplit(address).path}"
    found = (route for route in routes() if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), request))
    return next(found, request)


def open_page(client: Client, address: str) -> Page:
    reply = client.get(address)
    return page_after(client, address, reply)


def page_after(client: Client, address: str, reply: Reply) -> Page:
    if reply.status == 303:
        return open_page(client, urldefrag(reply.headers["Location"]).url)
    return Page(address, reply.text if "html" in reply.headers["Content-Type"] else "")


def crawl(client: Client) -> Iterator[Page]:
    """A few pages of each route that the viewer can reach from the front page."""
    waiting = ["/"]
    seen: dict[tuple[str, ...], set[str]] = {}
    while waiting:
        address = waiting.pop(0)
        parts = urlsplit(address)
        alike = seen.setdefault((route_of("GET", address), *sorted(parse_qs(parts.query))), set())
        if address not in alike and len(alike) < (1 if parts.query else PAGES_OF_A_KIND) and not NOT_FOLLOWED.search(parts.path):
            alike.add(address)
            page = open_page(client, address)
            waiting += page.links
            yield page
