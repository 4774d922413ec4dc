#!/bin/sh
# Dies at its first request.
. "$(dirname "$0")/greet.sh"
read -r _
echo "out of cheese" >&2
exit 3
