# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A profile of one exception level holds no address of the other.

in_guest() {
    # Cycles are counted at both levels, so most samples land in the kernel.
    record user.data -j any,u -c 100003 -- svc-loop
    record kernel.data -j any,k -c 100003 -- svc-loop
}

on_host() {
    local kernel='0xffff[0-9a-f]{12}' records

    checked "-j any,u holds no kernel address" \
        records_agree user.data svc-loop --unknown-cycles
    records=$(host_perf script -i kernel.data -F brstack | tr -s ' ' '\n')
    unlike "-j any,k holds no user address" "$records" '0x[0-9a-f]{2,15}/'
    like "a system call's source reads 0" "$records" "^0x0/$kernel/.*/SYSCALL/"
    like "its return's target reads 0" "$records" "^$kernel/0x0/.*/ERET/"
}
