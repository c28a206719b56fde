# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Sampling survives a second event that is switched in and out thousands of
# times. Stock QEMU loses the interrupt for good.

in_guest() {
    record perf.data -a --synth no -e cycles -c 1000003 -- sh -c \
        'perf stat -e cycles perf bench sched pipe -l 3000; page-faults'
}

on_host() {
    # The kernel's work is counted too, and adds a varying number of samples.
    between "100 million instructions after the benchmark are sampled" \
        "$(host_perf script -i perf.data -F comm | grep -c page-faults)" 95 1000
}
