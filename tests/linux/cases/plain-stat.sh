# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Plain perf stat has a counter for each of its events.

in_guest() {
    perf stat -x , -o counts -- four-instructions
}

column_of() {
    awk -F , -v event="$1" -v column="$2" \
        '$3 == event { print $column; exit }' counts
}

on_host() {
    is "no event of plain perf stat is multiplexed" \
        "$(awk -F , 'NF > 4 && $3 { print $5 }' counts | sort -u)" 100.00
    like "it counts instructions" "$(column_of instructions 1)" '^[0-9]{6,}$'
    is "and as many cycles" "$(column_of cpu-cycles 1)" \
        "$(column_of instructions 1)"
}
