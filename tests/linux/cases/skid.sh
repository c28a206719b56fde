# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A sample is of the very instruction at which the counter overflowed.

in_guest() {
    record instructions.data -e instructions:u -c 40009 -- long-block
    # Linux gives cycles the cycle counter, unless a branch stack is wanted.
    record cycles.data -e cycles:u -c 40009 -- long-block
    record stacks.data -b -e cycles:u -c 40009 -- long-block
    record svc.data -e cycles:u -c 1009 -- svc-loop
}

# The period is prime to the loop's length, so its 200 samples are 10 for
# each instruction. Those due at the SVC are taken in the kernel.
even_spread() {
    local loop index

    loop=$(symbol_address svc-loop loop)
    for index in {0..9} {11..19}; do
        printf '10 %x\n' $((loop + 4 * index))
    done
}

on_host() {
    local name

    for name in instructions cycles stacks; do
        checked "$name: no skid in a block of 400 instructions" \
            has_no_skid "$name.data" long-block 40009 $((50000 * 400 / 40009))
    done
    is "samples spread evenly over a loop with a system call" \
        "$(sampled_addresses svc.data | grep -E '^.{6}$' | sort | uniq -c |
            sed 's/^ *//')" "$(even_spread)"
}
