#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The user's own root, as a directory or an image, is never written.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

odd="a b,c=d,,'e\"\$f"
copy_root "root $odd"
echo mine >"root $odd/marker"
run vm --root "root $odd" -- sh -c 'cat /marker; echo changed >/marker'
is "--root takes a directory" "$out $status" "mine 0"
is "and leaves it unchanged" "$(<"root $odd/marker")" mine

use_private_cache "$PWD/cache"
mke2fs -q -t ext4 -d "root $odd" "$odd.img" 512M >/dev/null
before=$(cksum <"$odd.img")
run vm --root "$odd.img" -- sh -c 'cat /marker; echo changed >/marker'
is "--root takes an image" "$out $status" "mine 0"
is "and leaves it unchanged" "$(cksum <"$odd.img")" "$before"
JOB='ls -lR /usr/lib | cksum; cp /bin/bash /copy; sync; grep "now at" /proc/timer_list'
run vm --root "$odd.img" --cpus 2 --repeatable -- sh -c "$JOB"
first=$out
like "a run on an image can be repeatable" "$status $(tail -n 1 <<<"$out")" '^0 now at'
run vm --root "$odd.img" --cpus 2 --repeatable --record -- sh -c "$JOB"
is "and repeats" "$out" "$first"
rm "$odd.img"
run vm "$(grep -o -- '--replay=.*' <<<"$err")"
is "and replays without the image" "$status $out" "0 $first"
truncate -s 1M blank.img
refuses "an image with no file system" "holds no file system" --root blank.img

install -D "$PROGRAMS/guest-file-calls" tiny/bin/program
truncate -s 300M xfs.img btrfs.img
printf '%s\n' none '0 0' 'd--755 0 0' 'bin d--755 0 0' \
    'program ---755 0 0 tiny/bin/program' '$' '$' >prototype
mkfs.xfs -q -p prototype xfs.img
mkfs.btrfs -q --rootdir tiny btrfs.img >/dev/null
for type in xfs btrfs; do
    run vm --root "$type.img" -- program
    is "--root takes $type" "$status $out$err" "0 file-calls runs"
done

tap_done
