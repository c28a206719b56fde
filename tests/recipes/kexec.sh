#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# kdump's kernel boots on running units, and the command goes on in it.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step kdump
like "the crash is shown" "$err" 'Kernel panic - not syncing: sysrq'
is "the second kernel has the first's core" "$(<magic)" $'\177ELF'
like "and records branches" "$(brbe-perf script -F brstack)" "$USER_RECORD"

step spe
like "SPE left running fails --strict" "$out" '^status 123$'
like "with that finding" "$err" '^profile-check: regime-change: '

recipe_done
