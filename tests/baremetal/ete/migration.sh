#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A trace is the same, byte for byte, however often the guest is stopped, saved
# and loaded meanwhile.
program=$(realpath "$1")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

# guest CPU OPTION...: run it, with the monitor on stdin. It prints to "log".
guest() {
    timeout 120 "$QEMU" -M virt,gic-version=3 -cpu "$1" -accel tcg,turns=on \
        -icount shift=0 -nodefaults -display none -semihosting \
        -kernel "$program" -append calls=2000000 -monitor stdio \
        -chardev file,id=log,path=log,append=on -serial chardev:log "${@:2}" \
        >/dev/null
}

# The monitor's commands that save a guest a little later than it starts
save_soon() {
    until grep -qs running log; do
        sleep 0.01
    done
    for _ in 1 2 3; do
        sleep 0.02
        printf '%s\n' stop cont
    done
    printf '%s\n' stop "migrate file:$1" quit
}

for cpu in max,ete=on max,ete=on,profile-sync=late max,ete=on,memory-model=on; do
    rm -f log
    guest "$cpu" </dev/null
    expected=$(grep ^hash log) || bail_out "the guest does not end"
    rm log
    save_soon state | guest "$cpu"
    unlike "$cpu: the guest is saved on its way" "$(<log)" hash
    { sleep 0.3; echo cont; } | guest "$cpu" -incoming file:state
    is "and its trace is the same" "$(grep ^hash log)" "$expected"
done
tap_done
