#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf2bolt takes BRBE and SPE profiles, and the rewritten Lua works.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step build
for source in brbe spe; do
    rm -f perf.data lua.fdata lua-bolt
    step "$source"
    diag "$(grep -E 'samples|traces' <<<"$out")"
    like "$source: no trace mismatches" "$out" \
        'traces mismatching disassembled function contents: 0\b'
    like "$source: the profile has the interpreter loop" "$(cat lua.fdata)" \
        '^1 luaV_execute[^ ]* [0-9a-f]+ 1 luaV_execute'

    step optimise
    diag "$(grep ' : taken branches' <<<"$out")"
    like "$source: BOLT expects fewer taken branches" "$out" \
        ' : taken branches \(-[0-9]'
    like "$source: the optimised Lua passes its checks" "$out" '^done$'
done

recipe_done
