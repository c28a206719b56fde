#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Each of perf's own tests ends as docs/perf-tests.md says.
# shellcheck disable=SC2016 # the backquotes are the page's
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# read_tables SED-RANGE: fill "listed" with each test's result, by its name.
read_tables() {
    local result names name

    listed=()
    while IFS='|' read -r _ result _ names _; do
        while read -r name; do
            listed[$name]=${result// /}
        done < <(grep -Po '`\K[^`,][^`]*(?=`)' <<<"$names")
    done < <(sed -n "$1p" "$BRBE_SOURCE/docs/perf-tests.md" | grep -E '^\| (Ok|Skip|FAILED) ')
}

# check TEST OPTION...: run one test, and compare it and its parts with "listed".
check() {
    local name result results

    run "$VM" --timeout 3000 "${@:2}" -- perf test "$1"
    results=$(sed -En 's/^ *[0-9.]+: (.*[^ ]) *: (Ok|Skip|FAILED).*/\2 \1/p' <<<"$out$err")
    [ -n "$results" ] || fail "test $1 ends" "status $status"
    while read -r result name; do
        is "$name" "$result" "${listed[$name]:-Ok}"
        unset 'unseen[$name]'
    done <<<"$results"
}

declare -A listed unseen
read_tables '/^## Failures/,/^## With your/'
for name in "${!listed[@]}"; do
    unseen[$name]=1
done
for number in $(vm -- perf test list 2>&1 | sed -n 's/^ *\([0-9]*\): .*/\1/p'); do
    check "$number"
done
is "the page names only tests that exist" "${!unseen[*]}" ""

built=$("$BRBE_SOURCE/tests/linux/guest-perf") || bail_out "cannot build perf"
read_tables "/^## With your/,/^## perf's known/"
own_perf=(--rodir "$built" --env PERF_EXEC_PATH=/usr/lib/perf-core
    --env "PATH=$built:/usr/bin:/usr/sbin")
for name in "${!listed[@]}"; do
    check "$name" --cpu-opts memory-model=on "${own_perf[@]}"
done
listed=()
check "CoreSight synthesized callchain" --el2 vhe "${own_perf[@]}"

tap_done
