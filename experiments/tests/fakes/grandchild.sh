#!/bin/sh
# Starts a helper that holds its pipes open, and leaves it behind.
. "$(dirname "$0")/greet.sh"
sleep 600 &
echo $! >>"$pids"
read -r _
exit 4
