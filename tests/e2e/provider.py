"""A small OpenID Connect provider on loopback, which a test can make lie."""

import base64
import hashlib
import hmac
import json
import secrets
import socket
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa, utils

SECRET = "the secret: 100% +/"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def settings(issuer, port, more="", secret=SECRET):
    return f'[sign_in]\nissuer = "{issuer}"\nclient_id = "gavel"\nclient_secret = "{secret}"\nsite_url = "http://127.0.0.1:{port}"\n{more}\n'


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def encoded_number(number, size):
    return encoded(number.to_bytes(size, "big"))


class Key:
    def __init__(self, name, algorithm="ES256"):
        self.name, self.algorithm = name, algorithm
        self.private = ec.generate_private_key(ec.SECP256R1()) if algorithm == "ES256" else rsa.generate_private_key(65537, 2048)

    def public(self):
        numbers = self.private.public_key().public_numbers()
        if self.algorithm == "ES256":
            return {"kid": self.name, "kty": "EC", "crv": "P-256", "x": encoded_number(numbers.x, 32), "y": encoded_number(numbers.y, 32)}
        return {"kid": self.name, "kty": "RSA", "n": encoded_number(numbers.n, 256), "e": "AQAB"}

    def signature(self, data, algorithm):
        if algorithm == "none":
            return b""
        if algorithm == "HS256":  # With the public key as the secret.
            public = self.private.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
            return hmac.digest(public, data, "sha256")
        if algorithm == "RS256":
            return self.private.sign(data, padding.PKCS1v15(), hashes.SHA256())
        return b"".join(part.to_bytes(32, "big") for part in utils.decode_dss_signature(self.private.sign(data, ec.ECDSA(hashes.SHA256()))))

    def token(self, claims, algorithm=None):
        header = {"alg": algorithm or self.algorithm, "kid": self.name}
        signed = ".".join(encoded(json.dumps(part).encode()) for part in (header, claims))
        return f"{signed}.{encoded(self.signature(signed.encode(), header['alg']))}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        provider = self.server.provider
        provider.asked.append(self.path)
        try:
            if provider.trickles:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n")
                while not provider.stopped.wait(0.2):
                    self.wfile.write(b"Slow: yes\r\n")
                return
            status, reply = provider.answer(self.path, form, self.headers.get("Authorization", ""))
            body = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
        except OSError:  # gavel has hung up.
            pass

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Provider:
    def __init__(self, certificate=None):
        """`certificate` is a file that holds the key too, and makes it speak HTTPS."""
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.provider = self
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.issuer = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server.server_port}/school"
        self.key = Key("first", "RS256")
        self.metadata = {}  # Replaces members of the discovery document.
        self.user_info = {}
        self.trickles = False
        self.asked = []
        self.grants = {}
        self.stopped = threading.Event()
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.stopped.set()
        self.server.shutdown()
        self.server.server_close()

    def authorize(self, address, claims, sign=None):
        """Returns the callback's query for a person with these claims, of which None removes one. Its code can be used twice."""
        wish = dict(parse_qsl(urlsplit(address).query))
        now = int(time.time())
        claims = {"iss": self.issuer, "aud": "gavel", "nonce": wish["nonce"], "iat": now, "exp": now + 300, **claims}
        code = secrets.token_urlsafe()
        self.grants[code] = wish, (sign or self.key.token)({name: value for name, value in claims.items() if value is not None})
        return {"code": code, "state": wish["state"], "iss": self.issuer}

    def answer(self, path, form, authorization):
        document = {
            "issuer": self.issuer,
            **{f"{name}_endpoint": f"{self.issuer}/{name}" for name in ("authorization", "token", "userinfo")},
            "jwks_uri": f"{self.issuer}/keys",
            "authorization_response_iss_parameter_supported": True,
            **self.metadata,
        }
        if path != "/school/token":
            pages = {".well-known/openid-configuration": document, "keys": {"keys": [self.key.public()]}, "userinfo": self.user_info}
            return 200, pages[path.removeprefix("/school/")]
        if document.get("token_endpoint_auth_methods_supported") == ["client_secret_post"]:
            client = [form.get("client_id"), form.get("client_secret")]
        else:
            client = [unquote_plus(part) for part in base64.b64decode(authorization.removeprefix("Basic ")).decode().split(":")]
        if client != ["gavel", SECRET]:
            return 401, {"error": "invalid_client"}
        wish, token = self.grants.get(form["code"], ({}, None))
        challenge = encoded(hashlib.sha256(form["code_verifier"].encode()).digest())
        if (wish.get("code_challenge"), wish.get("redirect_uri")) != (challenge, form["redirect_uri"]):
            return 400, {"error": "invalid_grant"}
        return 200, {"id_token": token, "access_token": "access", "token_type": "Bearer"}
