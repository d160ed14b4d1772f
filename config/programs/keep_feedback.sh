#!/bin/sh
# Runs the checker of a multi-pass task with its feedback folder as the pass before left it. Only named files can leave
# the sandbox, so the folder travels as an archive.
set -eu
mkdir feedback
if [ -f /in/feedback.tar ]; then
    tar -xof /in/feedback.tar -C feedback
fi
status=0
"$@" || status=$?
tar -cf feedback.tar -C feedback --exclude=./nextpass.in .
exit "$status"
