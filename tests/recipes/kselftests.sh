#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Linux's own runner, with no terminal, tells a pass from a failure.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"
# shellcheck source=tools/lib/common.sh
. "$BRBE_SOURCE/tools/lib/common.sh"
# shellcheck source=tools/lib/debian.sh
. "$BRBE_SOURCE/tools/lib/debian.sh"
# shellcheck source=tools/lib/cross.sh
. "$BRBE_SOURCE/tools/lib/cross.sh"

unpack_source "$(linux_tarball)" linux Makefile Kbuild scripts include usr \
    arch/arm64 tools/{arch,build,include,scripts,testing/selftests}

step build
step run
like "a test of Linux's passes" "$out" '^ok 1 selftests: perf_events: remove_on_exec'
like "and has really run" "$out" '^# # PASSED: [1-9]'

mkdir kselftests/mine
for code in 0 1; do
    printf '#!/bin/sh\necho ran %s\nexit %s\n' $code $code >kselftests/mine/exit$code
    chmod +x kselftests/mine/exit$code
    echo mine:exit$code >>kselftests/kselftest-list.txt
done
run brbe-vm -- kselftests/run_kselftest.sh -c mine </dev/null
is "a pass and a failure are reported, in order" \
    "$(grep -E '^(# ran|ok|not ok)' <<<"$out")" "# ran 0
ok 1 selftests: mine: exit0
# ran 1
not ok 2 selftests: mine: exit1 # exit=1"
is "the run fails, and for no other reason" "$status $err" "1 "

recipe_done
