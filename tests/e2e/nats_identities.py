"""Makes the keys and JWTs of a NATS operator, an account and a user, with openssl for Ed25519."""

import base64
import binascii
import json
import subprocess

OPERATOR, ACCOUNT, USER, SEED = (ord(letter) - ord("A") for letter in "OAUS")
UNLIMITED = {"subs": -1, "data": -1, "payload": -1}


def openssl(*arguments):
    return subprocess.run(["openssl", *arguments], check=True, capture_output=True).stdout


def nkey(raw):
    return base64.b32encode(raw + binascii.crc_hqx(raw, 0).to_bytes(2, "little")).decode().rstrip("=")


def base64url(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class Identity:
    def __init__(self, file, role):
        self.file = file
        openssl("genpkey", "-algorithm", "ed25519", "-out", file)
        private, public = (openssl("pkey", "-in", file, "-outform", "DER", *part)[-32:] for part in ([], ["-pubout"]))
        self.public = nkey(bytes([role << 3]) + public)
        self.seed = nkey((SEED << 11 | role << 6).to_bytes(2, "big") + private)

    def vouch_for(self, other, **claims):
        parts = {"typ": "JWT", "alg": "ed25519-nkey"}, {"iss": self.public, "sub": other.public, "nats": {"version": 2, **claims}}
        text = ".".join(base64url(json.dumps(part).encode()) for part in parts)
        message = self.file.with_suffix(".message")
        message.write_text(text)
        return f"{text}.{base64url(openssl('pkeyutl', '-sign', '-rawin', '-inkey', self.file, '-in', message))}"


def operator_mode(folder):
    """Returns nats-server's configuration, and the user's credentials file."""
    roles = [OPERATOR, ACCOUNT, ACCOUNT, USER]
    operator, system, account, user = (Identity(folder / f"{n}.key", role) for n, role in enumerate(roles))
    limits = {**UNLIMITED, "conn": -1, "mem_storage": -1, "disk_storage": -1, "streams": -1, "consumer": -1}
    config = f"""
        operator: "{operator.vouch_for(operator, type="operator")}"
        system_account: {system.public}
        resolver: MEMORY
        resolver_preload: {{
            {system.public}: "{operator.vouch_for(system, type="account")}"
            {account.public}: "{operator.vouch_for(account, type="account", limits=limits)}"
        }}
    """
    blocks = {"NATS USER JWT": account.vouch_for(user, type="user", **UNLIMITED), "USER NKEY SEED": user.seed}
    credentials = folder / "user.creds"
    credentials.write_text("".join(f"-----BEGIN {n}-----\n{v}\n------END {n}------\n\n" for n, v in blocks.items()))
    return config, credentials
