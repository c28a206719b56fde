# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Branch stacks can be sampled on branch events, and on all counters at once.

in_guest() {
    local six=cycles:u

    record branches.data -b -e branches:u -c 100003 -- page-faults
    record misses.data -b -e branch-misses:u -c 7 -- page-faults
    record same.data -j any,u -c 100003 --switch-events \
        -e "$six,$six,$six,$six,$six,$six" -- lua "$BIN/workload.lua" 10
}

on_host() {
    # shellcheck source=tests/linux/page-faults.sh
    . "$HERE/page-faults.sh"
    local per_event

    is "-e branches -c N gives count/N samples" \
        "$(sampled_addresses branches.data | wc -l)" $((BRANCHES / 100003))
    checked "their stacks agree with the disassembly" \
        records_agree branches.data page-faults --min-depth 64
    is "-e branch-misses -c N gives count/N samples" \
        "$(sampled_addresses misses.data | wc -l)" $((BRANCH_MISSES / 7))
    checked "their stacks agree with the disassembly too" \
        records_agree misses.data page-faults --min-depth 64

    checked "six events at once give no empty stack" \
        records_agree same.data lua --min-depth 1 --min-records 30000
    per_event=$(host_perf report -i same.data --stats |
        awk '/ stats:/ { event = !/Aggregated/ } event && /SAMPLE/ { print $3 }')
    like "and each as many samples" "$(uniq -c <<<"$per_event")" '^ *6 [1-9]'
}
