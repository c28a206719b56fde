#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Real trees that lack something: the launcher makes up for it, or says how to.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

PATH=/usr/lib/ccache:$PATH
"$BRBE_SOURCE/tools/small-kernel" linux >/dev/null || bail_out "no kernel"
mkdir work
cd work || exit
tree=$SCRATCH/linux

kmake() {
    make -s -j"$(nproc)" ARCH=arm64 CROSS_COMPILE="$GUEST_PREFIX" "$@" >&2 ||
        bail_out "make $* failed"
}

# rebuild SCRIPTS/CONFIG-OPTION...
rebuild() {
    "$tree/scripts/config" --file "$tree/.config" "$@"
    kmake -C "$tree" olddefconfig Image
}

# runs NAME KERNEL
runs() {
    rm -f written
    run vm --cold-boot --kernel "$2" -- sh -c 'echo yes >written
        cat /proc/sys/kernel/tainted; grep -c "^virtiofs " /proc/modules; true'
    is "$1" "$status ${out//$'\n'/ } $(cat written)" "0 0 ${3:-1} yes"
}

# As arm64's defconfig has it, after "make Image" alone.
rm "$tree"/{Module.symvers,modules.order,scripts/module.lds}
rebuild -m FUSE_FS -d VIRTIO_FS -m OVERLAY_FS
touch ../before
runs "a tree with no virtiofs and no modules built runs, untainted" "$tree"
is "and is not written" "$(find "$tree" -newer ../before)" ""
runs "it runs again" "$tree"
is "with nothing compiled" "$err" ""

kmake -C "$tree" modules
runs "the tree's own fuse.ko, which would not fit, is left out" "$tree"
BRBE_CACHE=$(use_private_cache "$SCRATCH/a cache" && echo "$BRBE_CACHE")
export BRBE_CACHE
kmake -C "$tree" INSTALLKERNEL=none INSTALL_PATH="$SCRATCH/installed/boot" \
    INSTALL_MOD_PATH="$SCRATCH/installed" install modules_install
runs "so it is after make install, and with a space in the cache's path" ../installed

rebuild -e FUSE_FS
refuses "a FUSE that is built in has no room for virtiofs" '^  CONFIG_VIRTIO_FS$' \
    --kernel "$tree"
run sh -c "${err##*$'\n'}"
is "the command that is printed succeeds" "$status" 0
runs "and the kernel runs" "$tree" 0

run "$BRBE_SOURCE/tools/brbe-guest" enable "$tree" CONFIG_NO_SUCH_THING
failed_with "an option that cannot be turned on is named" 1 'CONFIG_NO_SUCH_THING does not'

# The least kernel that there is, in an O= tree. Only its configuration is made.
# Debian prunes the source so that "make mrproper" fails.
rm -r "$tree"/{.config,include/config,arch/arm64/include/generated}
kmake -C "$tree" O="$SCRATCH/out" tinyconfig
install -D "$KERNEL" ../out/arch/arm64/boot/Image
truncate -s 1M disk.img
everything=(--dry-run --kernel ../out --net --root disk.img --firmware disk.img)
run vm "${everything[@]}"
mkdir bin
printf '#!/bin/sh\ncase "$*" in *olddefconfig) exec %s "$@" ;; esac\n' \
    "$(command -v make)" >bin/make
chmod +x bin/make
PATH=$PWD/bin:$PATH run sh -c "${err##*$'\n'}"
is "from tinyconfig too, the command succeeds" "$status" 0
run vm "${everything[@]}"
is "and leaves nothing lacking" "$status" 0

tap_done
