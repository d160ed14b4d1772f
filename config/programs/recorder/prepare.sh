#!/bin/sh
# Builds the recorder of C and C++: a plugin for the compiler, and the library that the compiled program calls.
set -e
here=${0%/*}
g++ -std=gnu++17 -shared -fPIC -fno-rtti -I"$(g++ -print-file-name=plugin)/include" "$here/plugin.cpp" -o plugin.so
# -Bsymbolic keeps the program's own copies of templates out of the library.
g++ -std=gnu++17 -shared -fPIC -O1 -Wl,-Bsymbolic "$here/hooks.cpp" -o hooks.so
