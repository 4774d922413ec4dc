#!/bin/sh
# Answers with an action that is never legal.
. "$(dirname "$0")/greet.sh"
while read -r _; do echo '{"action": "discard:?"}'; done
