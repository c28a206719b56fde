#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# virtme-ng boots our emulator, and its guest records branches.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step get
step run
like "perf records branches" "$out" "$USER_RECORD"

recipe_done
