#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Kernels as distributions and "make install" leave them.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/images.sh
. "$BRBE_SOURCE/tests/launcher/images.sh"

fragment=$BRBE_SOURCE/tools/brbe-vm/small-kernel.config
r=7.0.0-1-generic

# lay_out IMAGE CONFIG MODULES: in a new directory, a kernel whose overlayfs is a
# module, and which lacks BRBE. So only with both found is there just a warning.
lay_out() {
    rm -rf system
    mkdir -p "system/$(dirname "$1")" "system/$(dirname "$2")" "system/$3/kernel"
    tiny_image $r >"system/$1"
    sed '/ARM64_BRBE/d; /OVERLAY_FS/s/=y/=m/' "$fragment" >"system/$2"
    echo kernel/overlay.ko: >"system/$3/modules.dep"
    : >"system/$3/kernel/overlay.ko"
}

# finds NAME PATH
finds() {
    run vm --dry-run --kernel "$2"
    failed_with "$1" 0 'warning: the kernel lacks CONFIG_ARM64_BRBE'
}

while read -r name image config modules; do
    lay_out "$image" "$config" "$modules"
    finds "$name: $image" "system/$image"
    [[ $image == boot/*/* ]] || finds "$name: its directory" system
done <<LAYOUTS
Ubuntu boot/vmlinuz-$r boot/config-$r usr/lib/modules/$r
Debian usr/lib/modules/$r/vmlinuz usr/lib/modules/$r/config usr/lib/modules/$r
Fedora boot/vmlinuz-$r lib/modules/$r/config lib/modules/$r
openSUSE usr/lib/modules/$r/Image boot/config-$r usr/lib/modules/$r
Arch boot/Image boot/config-$r usr/lib/modules/$r
Alpine boot/vmlinuz-lts boot/config-lts lib/modules/$r
UKI boot/efi/EFI/Linux/linux.efi boot/config-$r usr/lib/modules/$r
kernel-install boot/0123abcd/$r/linux usr/lib/modules/$r/config usr/lib/modules/$r
INSTALL_PATH vmlinux-$r config-$r lib/modules/$r
replaced boot/vmlinuz-$r boot/config-$r lib/modules/$r
LAYOUTS
cp "system/boot/vmlinuz-$r"{,.old}
ln -s "vmlinuz-$r" system/boot/vmlinuz
finds "a link and an old kernel leave the choice clear" system
mv "system/boot/config-$r"{,.old}
cp "$fragment" "system/boot/config-$r"
finds "an old kernel has the old files" "system/boot/vmlinuz-$r.old"
cp "system/boot/vmlinuz-$r" system/boot/vmlinuz-7.1.0
refuses "several kernels are listed" '^  .*/boot/vmlinuz-7\.1\.0$' --kernel system

lay_out "boot/vmlinux-$r" build/.config "lib/modules/$r"
install -D "system/boot/vmlinux-$r" system/build/arch/arm64/boot/Image
ln -s "$PWD/system/build" "system/lib/modules/$r/build"
finds "the tree that built it supplies the configuration" system
tiny_image 7.0.0-2 >system/build/arch/arm64/boot/Image
refuses "but not once it has built another" "^  CONFIG_VIRTIO_FS$" --kernel system

# Debian's packages, unpacked, with its Image where "make install" puts one.
r=${MODULES##*/}
make_tree tree
mkdir -p "un packed"/{boot,"usr/lib/modules/$r"/{kernel/fs,updates}} work
cd work || exit
top=$SCRATCH/un\ packed
cp "$KERNEL" "$top/boot/vmlinux-$r"
cp "$MODULES"/modules.builtin* "$top/usr/lib/modules/$r"
cp ../tree/drivers/*/*.ko "$top/usr/lib/modules/$r/kernel/fs"
cp ../tree/drivers/dummy/dummy.ko "$top/usr/lib/modules/$r/updates"
zstd -q --rm "$top/usr/lib/modules/$r/kernel/fs/overlay.ko"
install -m 0 "$MODULES/config" "$top/boot/config-$r"
install -m 0 "$MODULES/System.map" "$top/boot/System.map-$r"
before=$(find "$top" -printf '%p %T@\n')

unprivileged=()
[ "$(id -u)" != 0 ] || unprivileged=(setpriv
    '--bounding-set=-dac_override,-dac_read_search')
use_private_cache "$SCRATCH/cache"
run "${unprivileged[@]}" "$VM" --timeout 600 --cold-boot --kernel "$top" -- sh -ec '
    modprobe dummy; realpath "$(modinfo -n dummy)"
    perf record -q -j any_call,k -c 10007 true'
is "with no modules.dep and an unreadable System.map, it boots and loads modules" \
    "$status $out$err" "0 $top/usr/lib/modules/$r/updates/dummy.ko"
is "nothing is written among its files" "$(find "$top" -printf '%p %T@\n')" "$before"
run "$BRBE_SOURCE/tools/brbe-perf" script -F brstacksym
like "an Image called vmlinux has its symbols" "$out" '/do_el0_svc\+0x0/'

tap_done
