"""The names that other programs use: commands with their options, routes, settings and languages."""

import re
import subprocess
import tomllib

FOR_CONTRIBUTORS = {"architecture.md", "benchmarks.md", "web.md"}


def options_of(binary, *words):
    text = subprocess.run([binary, *words, "--help"], capture_output=True, text=True, check=True).stdout
    yield from (" ".join([*words, option]) for option in re.findall(r"^  (--(?!data|config)[\w-]+)", text, re.M))
    for word in re.findall(r"^  ([a-z][\w-]*)", text.partition("Subcommands:")[2], re.M):
        yield from options_of(binary, *words, word)


def keys_of(table, prefix=""):
    for key, value in table.items():
        yield from keys_of(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


def interface_of(binary, root):
    routes = subprocess.run([binary.parent / "tests/list_routes"], capture_output=True, text=True, check=True).stdout
    settings = tomllib.loads((root / "config/gavel.toml").read_text())
    languages = tomllib.loads((root / "config/languages.toml").read_text())["language"]
    return sorted({
        *(f"gavel {option}" for option in options_of(binary)),
        *(re.sub(r"\{[^}]*\}", "*", route) for route in routes.splitlines()),
        *(f"setting {key}" for key in keys_of(settings)),
        *(f"language {language['id']}" for language in languages),
    })


def documented(names, root):
    """Those that the manual gives. The manual page has every option, gavel.toml every setting, and the two APIs have
    their specifications. Of the site it gives some addresses, and nothing that a form posts."""
    manual = "".join(page.read_text() for page in [root / "README.md", *(root / "docs").glob("*.md")] if page.name not in FOR_CONTRIBUTORS)
    addresses = {"GET " + re.sub(r"\b[A-Z]+\b", "*", address) for address in re.findall(r"`(/[\w./-]*)`", manual)}
    return [name for name in names if name in addresses or not re.match(r"[A-Z]+ /(?!api\b)", name)]
