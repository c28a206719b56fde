# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf stat, top-down and branch stacks under the memory model.

in_guest() {
    perf stat -x, -o detailed -ddd -- walks
    perf stat -x, -o generic -e cache-references,cache-misses,bus-cycles \
        -e L1-dcache-loads,L1-dcache-load-misses,LLC-loads,LLC-load-misses \
        -e L1-icache-loads,L1-icache-load-misses,dTLB-loads,dTLB-load-misses \
        -e iTLB-loads,iTLB-load-misses \
        -e stalled-cycles-frontend,stalled-cycles-backend -- walks
    perf stat -o top-down -M TopdownL1 -- walks
    record misses.data -b -e cache-misses:u -c 1009 -- walks
    for period in 100003 90001 110017; do
        record cycles-$period.data -b -e cycles:u -c $period -- walks
    done
}

share() {
    grep -Po "[-0-9.]+(?= +(%|percent of slots) +$1)" top-down
}

# ipc FUNCTION: in hundredths, at the branch that closes its loop. Take the
# middle of three runs: if a sample has the loop's first round, perf uses no other.
ipc() {
    local data

    for data in cycles-*.data; do
        host_perf annotate -i "$data" --stdio2 -s "$1" |
            awk '/b\.ne/ { printf "%d\n", $2 * 100 + 0.5 }'
    done | sort -n | sed -n 2p
}

on_host() {
    local metric

    for metric in l1d llc l1i dtlb itlb; do
        like "perf stat -ddd has ${metric}_miss_rate" "$(<detailed)" \
            "^[1-9].*,[0-9.]+,% +${metric}_miss_rate"
    done
    is "all 15 generic names count" "$(grep -c '^[1-9]' generic)" 15

    is "the four top-down shares sum to 1, within their rounding" "$(
        for metric in retiring bad_speculation {front,back}end_bound; do
            share "$metric"
        done | awk '$1 >= 0 { sum += $1; n++ }
            END { print n, (sum > 99.75 && sum < 100.25) }')" "4 1"
    between "the backend bounds this program" \
        "$(share backend_bound | cut -d . -f 1)" 70 100

    like "most cache misses are sampled in the chase" \
        "$(host_perf report -i misses.data --stdio --no-branch-stack -s sym |
            grep -v '^#' | grep . | sed -n 1p)" ' chase'
    between "they have full branch stacks" \
        "$(host_perf script -i misses.data -F brstack | awk 'NF == 64' | wc -l)" \
        1500 4000
    # The chase has three instructions and a miss; the scan, six and 1/8 miss.
    between "the chase has a low IPC" "$(ipc chase)" 1 4
    between "the scan has a higher one" "$(ipc scan)" 15 100
}
