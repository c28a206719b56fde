#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Users' own QEMU command lines work, and data passes through each device.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

DRIVERS=(virtio_mmio virtio_blk virtio_scsi sd_mod virtio_net virtio_console
    virtio-rng 9pnet_virtio 9p)

# The user's own files: Debian's kernel, and busybox with the drivers.
make_guest() {
    local kernel modules root module order=100

    kernel=$(brbe-guest kernel) && root=$(brbe-guest root busybox-static) ||
        return
    modules=${kernel%/*}
    ln -s "$kernel" Image
    mkdir -p root/{bin,dev,modules,share,sys}
    cp "$root/usr/bin/busybox" root/bin
    cp "$BRBE_SOURCE/tests/recipes/drop-in-init" root/init
    PATH=$PATH:/usr/sbin modprobe -d "${modules%/lib/modules/*}" \
        -S "${modules##*/}" --show-depends -a "${DRIVERS[@]}" |
        sed -n 's/^insmod \(.*\.xz\).*/\1/p' | awk '!seen[$0]++' >module-list
    while read -r module; do
        xz -dc "$module" >"root/modules/$order.ko" || return
        order=$((order + 1))
    done <module-list
    (cd root && find . | cpio --quiet -o -H newc) >initrd
}

make_guest || bail_out "cannot make the guest"
mkdir share
echo "from the share" >share/in
echo "from the disk" >disk.img
echo "from the SCSI disk" >scsi.img
truncate -s 1M disk.img scsi.img

step plain
like "the driver finds BRBE" "$out" '^branches: 64'
like "the default NIC gets an address" "$out" 'lease of 10\.0\.2\.15'

step devices
like "virtio-blk" "$out" '^vda: from the disk'
like "virtio-scsi" "$out" '^sda: from the SCSI disk'
like "virtio-net" "$out" 'lease of 10\.0\.2\.15'
like "virtio-rng" "$out" '^virtio_rng.0: 16'
is "virtio-9p, both ways" "$(cat share/out)" "from the share"
like "virtio-console" "$(cat console.log)" '^to the console'

recipe_done
