#!/bin/sh
# From 1.20 on, Go comes without a compiled library, and building it would cost each program many seconds.
set -eu
usual='bufio|bytes|cmp|container/.*|fmt|io|io/ioutil|log|maps|math|math/.*|os|regexp|runtime/debug|slices|sort|strconv'
go list std | grep -Ex "$usual" | xargs go build
tar -cf cache.tar -C "$GOCACHE" .
