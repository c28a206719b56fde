#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --runs finds a lost update, and reverse-continue leads to its store.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"
# shellcheck source=tools/lib/common.sh
. "$BRBE_SOURCE/tools/lib/common.sh"
# shellcheck source=tests/lib/cache.sh
. "$BRBE_SOURCE/tests/lib/cache.sh"

# In a shared cache, the last kept run could be another test's.
use_private_cache "$PWD/cache"

try find
is "a seed makes the program abort" "$status" 134
like "at its assertion" "$err" 'stock == ITEMS. failed'
diag "$(grep -c '^brbe-vm: run ' <<<"$err") runs"

block script >commands
step debug
diag "$(tail -n 6 <<<"$out")"
like "a store loses updates" "$out" '^This store changes the count from'
like "it is the one that is not atomic" "$(tail -n 4 <<<"$out")" \
    'stock = stock - 1;'
like "and gdb stands at it" "$out" '^=> .*\bstlr\b'

recipe_done
