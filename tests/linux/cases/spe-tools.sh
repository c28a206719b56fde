# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf's tools make sense of SPE's samples, also beside BRBE's.

in_guest() {
    record branches.data -e arm_spe/branch_filter=1/u -c 4096 -- two-loops
    # perf mem would keep only what takes 30 cycles or more.
    perf mem record --ldlat 1 --no-buildid -o mem.data -c 4096 -- two-loops
    record brbe.data -j any,u -e cycles:u -c 100003 -- \
        perf record --no-buildid -o lua.data -e arm_spe// -c 4096 -- \
        lua "$BIN/workload.lua" 20
}

check_branch_stacks() {
    local cbz stacks

    cbz=$(($(symbol_address two-loops major) + 6 * 4))
    stacks=$(host_perf script -i branches.data --itrace=bl -F brstack)
    like "an untaken branch has the next instruction as its target" "$stacks" \
        "^ *$(printf '%#x/%#x' "$cbz" $((cbz + 4)))/[PM]N/"
    unlike "and is never shown as taken" "$stacks" \
        "^ *$(printf %#x "$cbz")/[^/]*/[PM]/"
}

on_host() {
    local report

    check_branch_stacks
    report=$(host_perf report -i mem.data --mem-mode --stdio -s sym,symbol_daddr)
    like "perf mem names what is loaded" "$report" ' major +\[\.\] loaded\+0x0'
    like "and what is stored" "$report" ' major +\[\.\] stored\+0x0'

    checked "a real program's packets agree with its disassembly" \
        packets_agree lua.data lua --call-types --other-programs \
        --min-samples 2000
    like "perf report finds it in its interpreter loop" \
        "$(host_perf report -i lua.data --itrace=i1i --stdio -s sym |
            grep -v '^#' | grep . | sed -n 1p)" luaV_execute
    checked "BRBE records the same run" \
        task_records_agree brbe.data lua --other-programs --min-records 5000
}
