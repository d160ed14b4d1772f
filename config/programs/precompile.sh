#!/bin/sh
# Runs its arguments, a g++ command that precompiles a header. The plugin leans on g++'s internals, so only the
# versions that it is tested on get it.
case $("$1" -dumpversion) in
12 | 14)
    if { "$1" -shared -fPIC "${0%/*}/instantiate.cpp" -o instantiate.so &&
        "$1" -fplugin=./instantiate.so -fsyntax-only -x c++ /dev/null; } 2> /dev/null; then
        exec "$@" -fplugin=./instantiate.so
    fi
    ;;
esac
exec "$@"
