#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The kernel can warn, sleep and show its configuration.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# A value out of range, at which RCU WARNs and carries on.
warns=(--append 'rcutree.rcu_fanout_leaf=1 quiet')
use_private_cache "$SCRATCH/cache"
for how in booted restored; do
    run vm "${warns[@]}" -- sh -c 'exit 7'
    failed_with "a $how kernel's WARN is shown, with the command's status" 7 \
        'WARNING: .*rcu_init_geometry'
    like "to the end of its trace" "$(tail -n 1 <<<"$err")" 'end trace'
done

run vm -- sh -c 'dmesg -n 1; for line in "4>just a remark" "3>driver: it broke" \
    "6>WARNING: only information" "4>WARNING: possible recursive locking" \
    "4> with its details"; do echo "<$line" >/dev/kmsg; done'
is "so are errors and other reports, whatever the console's level" \
    "$status $out$(sed -n 's/^\[[ 0-9.]*\] //p' <<<"$err")" \
    $'0 driver: it broke\nWARNING: possible recursive locking\n with its details'
run vm -- sh -c 'for i in $(seq 3000); do echo "<3>error $i" >/dev/kmsg; done'
is "a flood of them is cut short" "$(grep -c 'error [0-9]' <<<"$err")" 1000
like "and says so" "$err" 'left out'

suspend='echo before >file; echo +3 >/sys/class/rtc/rtc0/wakealarm
    echo freeze >/sys/power/state; cat /sys/power/suspend_stats/success
    echo after >>file; tail -n 1 /usr/share/base-files/motd >/dev/null
    wc -l'
run vm --cpus 2 -- sh -ec "$suspend" < <(seq 100000)
is "a command goes on after a suspend, with its input and its files" \
    "$status $out $(<file)" $'0 1\n100000 before\nafter'

make_tree tree
sed -i /^CONFIG_VIRTIO_PCI=/d tree/.config
run vm --cold-boot --kernel tree -- sh -c 'cp /boot/config-$(uname -r) seen
    echo freeze >/sys/power/state || echo refused'
is "a guest whose devices would not survive refuses" "$status $out" "0 refused"
ok "/boot has a tree's configuration" cmp seen tree/.config

root=$("$BRBE_SOURCE/tools/brbe-guest" root libbpf-dev)
clang -target bpf -O2 -g -I"$root/usr/include"{,/aarch64-linux-gnu} \
    -c "$BRBE_SOURCE/tests/launcher/programs/kconfig.bpf.c"
aarch64-linux-gnu-gcc -idirafter "$root/usr/include" -o kconfig \
    "$BRBE_SOURCE/tests/launcher/programs/kconfig.c" \
    "$root/usr/lib/aarch64-linux-gnu/libbpf.so" -Wl,--allow-shlib-undefined
run vm --packages libbpf-dev -- ./kconfig
is "libbpf finds Debian's" "$out" "$(grep ^CONFIG_HZ= "$MODULES/config")"

tap_done
