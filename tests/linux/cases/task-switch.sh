# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# One task's records never show up in the samples of the next.

in_guest() {
    local name jobs=()

    for name in yielder-low yielder-high; do
        taskset -c 0 "$name" &
        jobs+=($!)
        until [ "$(<"/proc/$!/comm")" = "$name" ]; do sleep 0.1; done
    done
    # With the kernel's branches left out, stale records would last longest.
    record user.data -a --synth task -j any,u -e cycles:u -c 10007 -- sleep 2
    record both.data -a --synth task -b -c 100003 -- sleep 2
    kill "${jobs[@]}"
}

on_host() {
    local name

    for name in yielder-low yielder-high; do
        checked "-a -j any,u: $name's samples hold only its own addresses" \
            task_records_agree user.data "$name"
        checked "-a -b: $name's samples hold no other user address" \
            task_records_agree both.data "$name" --kernel
    done
}
