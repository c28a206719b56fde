# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# With no event counter at all, perf stat counts on the instruction counter.

in_guest() {
    dmesg | grep 'PMU driver' >driver
    perf stat -x , -o counts -e instructions:u,cycles:u -- page-faults
}

on_host() {
    # shellcheck source=tests/linux/page-faults.sh
    . "$HERE/page-faults.sh"

    like "Linux finds the two fixed counters" "$(<driver)" ' 2 \(1,80000000\) '
    is "perf stat is exact on both" "$(grep -o '^[0-9]\+' counts | xargs)" \
        "$INSTRUCTIONS $INSTRUCTIONS"
}
