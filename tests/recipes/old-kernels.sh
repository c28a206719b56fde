#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A real driver bug shows on an affected kernel, and not on a mended one.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

try affected
is "the affected kernel ends the run with 125" "$status" 125
like "the oops names the function" "$err" 'pc : armv8pmu_sched_task'

step mended
run brbe-perf script -F brstack
like "the mended kernel records branches" "$out" '0x[0-9a-f]+/0xffff[0-9a-f]+/'

recipe_done
