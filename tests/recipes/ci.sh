#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The job tells the four outcomes apart, and a filled cache needs no download.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

# job COMMANDS: run the page's job with COMMANDS as its test.sh.
job() {
    printf '#!/bin/sh\n%s\n' "$1" >test.sh
    chmod +x test.sh
    try job
}

step fill-cache

mkdir offline
printf '#!/bin/sh\necho "curl was run" >&2\nexit 1\n' >offline/curl
chmod +x offline/curl
PATH=$PWD/offline:$PATH

job 'perf record -q -b -e cycles:u -c 10007 true && perf script -F brstack'
is "a test passes with no download" "$status $out$err" "0 passed"
like "its output is kept" "$(cat test.log)" "$USER_RECORD"
ok "its perf.data is kept" test -s perf.data

job 'exit 3'
is "a failure keeps its status" "$status $out" "3 failed with 3"

TIMEOUT=3 job 'sleep 1000'
is "a hang times out" "$status $out" "124 timed out"

job 'echo c >/proc/sysrq-trigger'
is "a panic is told from a failure" "$status $out" \
    "125 the guest crashed or did not start"
like "its cause is shown" "$err" 'Kernel panic'

recipe_done
