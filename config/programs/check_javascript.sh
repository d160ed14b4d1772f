#!/bin/sh
# Makes a syntax error a compile error, and tells Node whether the sources use `import` or `require`.
# Arguments: the package.json to write, then the sources.
set -eu
product=$1
shift
type=commonjs
if grep -Eq '^[[:space:]]*(import|export)[[:space:]{*"]' "$@"; then
    type=module
fi
echo "{\"type\": \"$type\"}" > "$product"
for source in "$@"; do
    cp "$source" .
    node --check "$(basename "$source")"
done
