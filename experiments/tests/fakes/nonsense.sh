#!/bin/sh
# Answers with something other than JSON.
. "$(dirname "$0")/greet.sh"
while read -r _; do echo "the king, please"; done
