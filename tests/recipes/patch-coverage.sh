#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# diff-cover names the lines of a patch that the self-test has not run.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

line_of() {
    grep -nF "$1" linux/drivers/perf/arm_brbe.c | cut -d : -f 1
}

step tree
step patch
step tests
like "the new function and its call are missed" "$out" \
    "Missing lines ([0-9]+,)?$(line_of 'no branch stack')(-[0-9]+)?,$(line_of unlucky)\$"
step more
like "another test covers them" "$out" '^Coverage: 100%$'
ok "genhtml has the new function's calls" \
    grep -Eq 'brbe_refuse.*' html/perf/arm_brbe.c.func.html

recipe_done
