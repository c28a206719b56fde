#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A booted guest is saved and reused, but only when nothing has changed.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

probe='od -An -N16 -x /dev/urandom; grep Features /proc/cpuinfo; date +%s'

# look OPTION...: sets $random, $features, $clock, and $boot to a count of boots.
look() {
    run vm "$@" -- sh -c "$probe"
    boot=$(wc -l <"$SCRATCH/boots")
    { read -r random; read -r features; read -r clock; } <<<"$out"
    [ -n "$clock" ] || bail_out "the guest did not run: $err"
}

states() {
    find "$BRBE_CACHE/states" -type f | wc -l
}

use_private_cache "$SCRATCH/cache"
# Boots are alike to the instruction, so only QEMU can tell one from a restore.
cat >qemu <<'QEMU'
#!/bin/bash
[[ $* == *-incoming* ]] || echo >>"${0%/*}/boots"
exec "$BRBE_BUILD/qemu-system-aarch64" "$@"
QEMU
chmod +x qemu
export BRBE_QEMU=$SCRATCH/qemu

look
first_boot=$boot first_random=$random
mkdir elsewhere
cd elsewhere || exit
before=$(date +%s)
look
is "a second run, from anywhere, restores the first boot" "$boot" "$first_boot"
ok "with new random numbers" test "$random" != "$first_random"
ok "and the host's time" test "$clock" -ge "$before"
restored_features=$features

before=$(cksum "$BRBE_CACHE"/states/*)
printf /gone | tee "$BRBE_CACHE"/guest-paths/* >/dev/null
run vm -- true
is "a kernel and a root that have gone are looked for again" "$status $err" "0 "
is "a run leaves the state that it maps unchanged" \
    "$(cksum "$BRBE_CACHE"/states/*)" "$before"

look --cold-boot
ok "--cold-boot boots" test "$boot" != "$first_boot"
is "no CPU feature is lost to a restore" "$restored_features" "$features"
like "pointer authentication, SVE and SME included" "$features" 'sve.*paca.*sme'

last_boot=$boot
truncate -s 1M "$BRBE_CACHE"/states/*
look
ok "a damaged state leads to a boot" test "$boot" != "$last_boot"
is "without a word" "$status $err" "0 "

# flip_bit FILE OFFSET
flip_bit() {
    printf '%b' "\\$(printf %o $(($(od -An -tu1 -j "$2" -N1 "$1") ^ 16)))" |
        dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

state=$(echo "$BRBE_CACHE"/states/*)
for place in 'size / 2' 'size - 1000' 5; do
    last_boot=$boot size=$(stat -c %s "$state")
    flip_bit "$state" $((place))
    look
    ok "so does one wrong bit, at $place" test "$boot" != "$last_boot"
done
second_boot=$boot
look
is "and that boot replaces the state" "$boot" "$second_boot"

touch "$BRBE_QEMU"
look
ok "a new QEMU leads to a boot" test "$boot" != "$second_boot"
is "and to another state" "$(states)" 2

# The cache has room for one and a half states.
size=$(du -sm "$BRBE_CACHE/states" | cut -f 1)
BRBE_STATE_CACHE_MIB=$((size * 3 / 4)) look --cpu-opts sme=off
unlike "other CPU properties lead to a boot" "$features" sme
is "the cache keeps to its limit" "$(states)" 1
newest_boot=$boot
look --cpu-opts sme=off
is "by dropping the oldest states" "$boot" "$newest_boot"

# Room for the present state alone, and not for one of a far larger guest.
size=$(du -sm "$BRBE_CACHE/states" | cut -f 1)
kept=$(ls "$BRBE_CACHE/states")
BRBE_STATE_CACHE_MIB=$((size + 2)) look --memory 8G
is "a state that could never fit pushes no other out" \
    "$(ls "$BRBE_CACHE/states")" "$kept"

tap_done
