#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# BPF programs on Debian's kernel see the calls that were made.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step build
step sample
calls=$(cut -d ' ' -f 1 <<<"$out" | xargs)
is "the program gets a full buffer" "$(wc -w <<<"$calls")" 64
like "it holds the loop's calls, newest first" "$calls" \
    '^(second )?(first )?(third second first ?)+(third ?)?(second)?$'

try snapshot
if [ "$status" -eq 2 ]; then
    skip "a snapshot holds kernel calls" "${err#*: }"
else
    like "a snapshot holds kernel calls" "$out" '^0xffff[0-9a-f]+ 0xffff'
fi

recipe_done
