#!/bin/sh
# Arguments: the build cache that prepare_go.sh left, the program to write, then the sources.
set -eu
mkdir "$GOCACHE"
tar -xmof "$1" -C "$GOCACHE"
product=$PWD/$2
shift 2
cd "$(dirname "$1")" # Messages name files from here.
go build -ldflags='-s -w' -o "$product" "$@"
# Any other package builds too, into an archive that cannot run.
if [ ! -x "$product" ]; then
    echo 'error: a program must be in package main' >&2
    exit 1
fi
