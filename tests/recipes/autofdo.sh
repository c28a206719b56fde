#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# llvm-profgen takes every record, from BRBE or a trace, and
# clang makes a better Lua of them.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

# makes_better_lua: judge the profile of the last step.
makes_better_lua() {
    local counts

    unlike "llvm-profgen has no complaint" \
        "$(grep -Ev '^warning: 0\.0[0-9]%' <<<"$out$err")" 'warning'
    like "the interpreter loop is hot" "$out" ' luaV_execute *$'
    step optimise
    mapfile -t counts < <(awk '/instructions/ { print $1 }' <<<"$out")
    diag "instructions before and after: ${counts[*]}"
    ok "the optimised Lua runs fewer instructions" \
        test "${counts[1]}" -lt $((counts[0] * 98 / 100))
}

step record
step convert
makes_better_lua
ok "the records agree with the disassembly" \
    "$BRBE_BUILD/tests/linux/check-records" --min-records 50000 \
    --other-programs lua <perf.script

rm lua.prof
step trace
makes_better_lua

recipe_done
