# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# No period keeps a program from finishing. The dynamic loader has loops of
# load- and store-exclusive, which every interrupt makes fail.

USER_PERIODS=(1 2 3 5)
KERNEL_PERIODS=(1 10 100 1000)

in_guest() {
    local period

    for period in "${USER_PERIODS[@]}"; do
        record "user-$period" -e instructions:u -c "$period" -- /bin/true
    done
    for period in "${KERNEL_PERIODS[@]}"; do
        record "all-$period" -e instructions -c "$period" -- /bin/true
    done
}

on_host() {
    local data

    for data in "${USER_PERIODS[@]/#/user-}" "${KERNEL_PERIODS[@]/#/all-}"; do
        between "$data: /bin/true ends, and is sampled" \
            "$(sampled_addresses "$data" | wc -l)" 100 10000000
    done
}
