"""The names that other programs use: commands with their options, routes, and settings."""

import re
import subprocess
import tomllib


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
