#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A write that does not fit never passes unnoticed.
# shellcheck disable=SC2016 # the guest expands what is in single quotes

if [ $# -eq 0 ] && unshare --map-root-user --mount true; then
    exec unshare --map-root-user --mount "$0" inside
fi
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"
[ $# -gt 0 ] || skip_all "this host gives us no mount namespace for a small disk"

# on_small_disk DIR OPTION...: run the launcher with 1 MB of room in DIR.
on_small_disk() {
    mount -t tmpfs -o size=1m none "$1" || bail_out "cannot mount a tmpfs"
    run vm "${@:2}"
    umount "$1"
}

mkdir disk
cp "$PROGRAMS/guest-file-calls" .
lost="write was lost in the share '$PWD/disk': No space left"
fill_mapping=(env -C disk ../guest-file-calls fill-mapping)

on_small_disk disk --rwdir disk -- sh -c 'seq 700000 >disk/out'
failed_with "the command hears of a full disk" 1 "seq: .*No space left"
on_small_disk disk --rwdir disk -- "${fill_mapping[@]}"
failed_with "we do, if it wrote through a mapping" 125 "$lost"
on_small_disk disk -- "${fill_mapping[@]}"
failed_with "also in a mount inside a share" 125 "${lost/\/disk}"
on_small_disk disk --rwdir disk -- sh -c '"$@"; sync -f disk; true' - \
    "${fill_mapping[@]}"
failed_with "even if the command has ignored it" 125 "$lost"

mount -t tmpfs -o size=1m none disk || bail_out "cannot mount a tmpfs"
echo old >disk/core
run vm --dump disk/core -- sh -c 'echo c >/proc/sysrq-trigger'
failed_with "a core that does not fit is reported" 125 "cannot write 'disk/core': No space"
like "beside the crash" "$err" 'panicked: sysrq'
is "and leaves the old file alone" "$(ls -A disk) $(<disk/core)" "core old"
umount disk

# Each tmpfs numbers its files from 1.
mkdir one two
mount -t tmpfs none one && mount -t tmpfs none two
run vm -- sh -c 'echo 1 >one/file; echo 2 >two/file; cmp -s one/file two/file'
umount one two
is "files of two mounts in a share are told apart" "$status$err" 1

use_private_cache "$SCRATCH/cache"
mkdir cache/states
on_small_disk cache/states -- echo ran
is "a full cache only means a boot" "$status $out$err" "0 ran"

tap_done
