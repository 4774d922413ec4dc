#!/bin/sh
# Answers with a line that never ends.
. "$(dirname "$0")/greet.sh"
read -r _
exec cat /dev/zero
