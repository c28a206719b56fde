# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf stat gives a program's true counts on every run, whichever CPUs it
# runs on and however it is interrupted.

in_guest() {
    local run jobs=()

    # One fault for each page
    echo never >/sys/kernel/mm/transparent_hugepage/enabled
    for run in {1..10}; do
        perf stat -x , -o "run$run" -e instructions:u,branches:u,cycles:u \
            -e branch-misses:u,page-faults:u -- page-faults &
        jobs+=($!)
    done
    for run in "${jobs[@]}"; do
        wait "$run"
    done
}

# counts EVENT: lines of "RUNS COUNT".
counts() {
    awk -F , -v event="$1:u" '$3 == event { runs[$1]++ }
        END { for (count in runs) print runs[count], count }' run*
}

on_host() {
    # shellcheck source=tests/linux/page-faults.sh
    . "$HERE/page-faults.sh"

    is "instructions, 10 runs of 10" "$(counts instructions)" "10 $INSTRUCTIONS"
    is "cycles, 10 runs of 10" "$(counts cycles)" "10 $INSTRUCTIONS"
    is "branches, 10 runs of 10" "$(counts branches)" "10 $BRANCHES"
    is "branch misses, 10 runs of 10" "$(counts branch-misses)" \
        "10 $BRANCH_MISSES"
    ok "every run had its page faults" \
        test "$(counts page-faults | cut -d ' ' -f 2 | sort -n | head -n 1)" \
        -ge "$PAGES"
}
