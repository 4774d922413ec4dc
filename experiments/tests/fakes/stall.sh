#!/bin/sh
# Never answers, and does not notice the end of its input.
. "$(dirname "$0")/greet.sh"
read -r _
echo "thinking" >&2
exec sleep 600
