#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# An ordinary user's files belong to root in the guest, as perf demands.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

as_user=()
if [ "$(id -u)" = 0 ]; then
    # Root's home is closed to others, so bring the guest along.
    as_user=(setpriv --reuid 4242 --regid 4242 --groups 4243)
    chmod a+rx "$SCRATCH/.."
    chown 4242:4242 .
fi
"${as_user[@]}" unshare --user true ||
    skip_all "this host allows its users no user namespace"

cp -L "$VM" "$BRBE_BUILD/qemu-system-aarch64" .
copy_root root
make_tree tree
mkdir -p "modules/${MODULES##*/}"
cp -R tree/drivers "$KERNEL" "modules/${MODULES##*/}"
mkdir lib
mv modules lib
depmod -b . "${MODULES##*/}" 2>/dev/null

export BRBE_CACHE=$PWD/cache
launcher=("$PWD/brbe-vm" --timeout 900 --kernel "$PWD"/lib/modules/*/vmlinuz
    --root "$PWD/root")

run "${as_user[@]}" "${launcher[@]}" -- sh -c 'touch made; stat -c %u:%g made .'
is "the guest sees root as the owner" "$out$err" $'0:0\n0:0'
is "the host sees the user" "$(stat -c %u made)" "$("${as_user[@]}" id -u)"

tar -cf theirs.tar --owner 1234 --group 5678 --transform s/made/unpacked/ made
run "${as_user[@]}" "${launcher[@]}" -- tar -xf theirs.tar
is "tar unpacks another user's files, as the user's" \
    "$status$err $(stat -c %u unpacked)" "0 $("${as_user[@]}" id -u)"

run "${as_user[@]}" "${launcher[@]}" -- sh -ec 'chmod 0 made; echo text >made'
is "the guest's root can write whatever the user owns" \
    "$status$err $(stat -c %s made)" "0 5"

# In a namespace that may have no more, as on a host that forbids them.
run "${as_user[@]}" unshare --map-current-user --keep-caps sh -ec '
    echo 0 >/proc/sys/user/max_user_namespaces
    exec setpriv --ambient-caps -all --inh-caps -all "$@"' - "${launcher[@]}" -- \
    sh -ec 'rm unpacked; tar -xf theirs.tar; stat -c %u:%g unpacked'
is "owners work with no user namespace too" "$status $out$err" "0 0:0"

"${as_user[@]}" mkdir model
cd model || exit
check_share_model 2 "${launcher[@]}"

tap_done
