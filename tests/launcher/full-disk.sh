#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A write that does not fit never passes unnoticed.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

if [ $# -eq 0 ]; then
    unshare --map-root-user --mount true ||
        skip_all "this host gives us no mount namespace for a small disk"
    unshare --map-root-user --mount "$BRBE_SOURCE/tests/launcher/full-disk.sh" inside
    exit
fi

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
failed_with "also in a mount inside a share" 125 "$lost"

make_9p_tree tree
use_private_cache "$SCRATCH/cache"
on_small_disk disk --kernel tree --rwdir disk -- sh -c 'seq 700000 >disk/out'
failed_with "9p: a failed write-back is status 125" 125 "$lost"
like "and the kernel's lack is named" "$err" "lacks CONFIG_VIRTIO_FS"
on_small_disk disk --kernel tree --rwdir disk -- \
    sh -c 'seq 700000 >disk/out; sync -f disk; rm disk/out'
failed_with "9p: even if the command has ignored it" 125 "$lost"

on_small_disk cache/states -- echo ran
is "a full cache only means a boot" "$status $out$err" "0 ran"

tap_done
