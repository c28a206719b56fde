#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# An ordinary user's files belong to root in the guest, as perf demands.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

as_user=()
if [ "$(id -u)" = 0 ]; then
    # Root's home is closed to others, so bring the guest along.
    as_user=(setpriv --reuid 4242 --regid 4242 --clear-groups)
    chmod a+rx "$SCRATCH/.."
    chown 4242:4242 .
fi
"${as_user[@]}" unshare --user true ||
    skip_all "this host allows its users no user namespace"

cp -L "$VM" "$BRBE_BUILD/qemu-system-aarch64" .
copy_root root
make_tree tree
mkdir -p "modules/${MODULES##*/}"
cp -R tree/{drivers,fs,net} "$KERNEL" "modules/${MODULES##*/}"
mkdir lib
mv modules lib
depmod -b . "${MODULES##*/}" 2>/dev/null

run "${as_user[@]}" env BRBE_CACHE="$PWD/cache" ./brbe-vm --timeout 600 \
    --kernel lib/modules/*/vmlinuz --root root -- \
    sh -c 'touch made; stat -c %u:%g made .'
is "the guest sees root as the owner" "$out" $'0:0\n0:0'
is "the host sees the user" "$(stat -c %u made)" "$("${as_user[@]}" id -u)"

tap_done
