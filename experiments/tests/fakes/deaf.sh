#!/bin/sh
# Never reads its input, not even the hello.
echo $$ >>"${1:-/dev/null}"
exec sleep 600
