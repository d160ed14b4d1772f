"""Other projects' files that gavel is held against. A test skips without one that is kept outside the project."""

import json
import os
import unittest
from pathlib import Path

import jsonschema

from harness import ROOT, SHARED

# The folder json-schema/ of the branch 2023-06 of github.com/icpc/ccs-specs.
SCHEMAS = Path(os.environ.get("GAVEL_API_SCHEMAS", SHARED / "ccs-specs/json-schema"))
# The file submit/submit of github.com/DOMjudge/domjudge.
DOMJUDGE_SUBMIT = Path(os.environ.get("GAVEL_DOMJUDGE_SUBMIT", SHARED / "domjudge/submit"))
# Installed by scripts/test, from the package.json beside this file.
AXE = ROOT / "tests/e2e/node_modules/axe-core/axe.min.js"


def needs(path):
    return unittest.skipUnless(path.exists(), f"{path} is absent; see tests/e2e/peers.py")


def schema_faults(name, value):
    schemas = [json.loads(path.read_text()) for path in SCHEMAS.glob("*.json")]
    store = {schema["$id"]: schema for schema in schemas}
    schema = json.loads((SCHEMAS / f"{name}.json").read_text())
    validator = jsonschema.Draft7Validator(schema, resolver=jsonschema.RefResolver.from_schema(schema, store=store))
    return [f"{name}: {fault.json_path}: {fault.message}" for fault in validator.iter_errors(value)]
