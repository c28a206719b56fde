# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# SPE's samples are a period and one apart (D17.3.4.1), and have an address
# that the instruction accessed (D17.6.4.3).

in_guest() {
    record_on 0 loop.data -e arm_spe/jitter=0/u -c 4096 -- four-instructions
    record_on 0 copy.data -e arm_spe//u -c 256 -- copier
}

# Prints how many samples in memcpy are loads from the source, stores to the
# destination, and neither.
tally_copy() {
    host_perf script -i copy.data --itrace=M -F addr,data_src,ip,sym |
        awk -v source="$(symbol_address copier source)" \
            -v destination="$(symbol_address copier destination)" '
        function within(start) {
            return length($1) == length(sprintf("%x", start)) &&
                $1 "" >= sprintf("%x", start) && $1 "" < sprintf("%x", start + 16384)
        }
        # In perf 7.3, is_simd_op() takes calls and returns for accesses.
        $NF !~ /memcpy/ || /OP N.A/ && $1 == 0 { next }
        /OP LOAD/ && within(source) { loads++; next }
        /OP STORE/ && within(destination) { stores++; next }
        { others++ }
        END { print loads + 0, stores + 0, others + 0 }'
}

on_host() {
    local loop index loads stores others

    loop=$(symbol_address four-instructions loop)
    host_perf script -i loop.data --itrace=i1i -F ip >addresses
    for index in 0 1 2 3; do
        between "instruction $index of a loop of four has a quarter of the samples" \
            "$(grep -cw "$(printf %x $((loop + 4 * index)))" addresses)" 950 1050
    done

    read -r loads stores others < <(tally_copy)
    between "memcpy loads from its source" "$loads" 10 1000000
    between "and stores to its destination" "$stores" 10 1000000
    # Start-up copies a little too.
    between "and samples are of next to nothing else" "$others" 0 2
}
