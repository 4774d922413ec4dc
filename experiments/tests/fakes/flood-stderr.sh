#!/bin/sh
# Logs without end.
. "$(dirname "$0")/greet.sh"
read -r _
yes "still here" >&2
