#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# llvm-profgen takes every record, and clang makes a better Lua of them.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step record
step convert
unlike "llvm-profgen has no complaint" "$out$err" '[Ww]arning'
like "the interpreter loop is hot" "$out" ' luaV_execute *$'
ok "the records agree with the disassembly" \
    "$BRBE_BUILD/tests/linux/check-records" --min-records 50000 \
    --other-programs lua <perf.script

step optimise
mapfile -t counts < <(awk '/instructions/ { print $1 }' <<<"$out")
diag "instructions before and after: ${counts[*]}"
ok "the optimised Lua runs fewer instructions" \
    test "${counts[1]}" -lt $((counts[0] * 98 / 100))

recipe_done
