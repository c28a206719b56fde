# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The branches that perf decodes from a trace are BRBE's records of that run.

in_guest() {
    record_on 0 brbe.data -j any,u -e cycles:u -c 1009 -- \
        perf record --no-buildid --no-bpf-event -o trace.data -m ,32M \
        -e cs_etm//u --per-thread -- lua "$BIN/workload.lua" 1
}

on_host() {
    host_perf script -i trace.data --comms lua --itrace=b -F ip,addr >decoded
    # The host lacks the vDSO's code. Only the vDSO has so high an address.
    host_perf script -i brbe.data --comms lua -F brstack | grep -v 0xffff >stacks
    checked "each of BRBE's stacks is the next run of the trace's branches" \
        awk -v least=100000 -f "$HERE/stacks-in-trace.awk" decoded stacks
}
