# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Boots Debian's kernel without brbe-vm, whose shared directories block
# migration and whose CPU properties stock QEMU lacks. Needs common.sh.

# make_initramfs <SCRIPT: the guest runs SCRIPT with $BIN's programs and perf,
# then sends back the files that it made.
make_initramfs() {
    local root built

    KERNEL=$("$BRBE_SOURCE/tools/brbe-guest" kernel) || bail_out "no kernel"
    root=$("$BRBE_SOURCE/tools/brbe-guest" root busybox-static) ||
        bail_out "no busybox for the guest"
    built=$("$HERE/guest-perf") || bail_out "no perf for the guest"

    mkdir -p initramfs/{dev,lib,proc,sys,results}
    cp -r "$BIN" initramfs/bin
    cp "$root/usr/bin/busybox" "$built/perf" initramfs/bin
    cp "$root"/lib/aarch64-linux-gnu/{ld-linux-aarch64,lib{c,m,elf,z,zstd}}.so.? \
        "$root"/lib/aarch64-linux-gnu/lib{opencsd{,_c_api},stdc++,gcc_s}.so.? \
        initramfs/lib
    cp "$HERE/guest/initramfs-init" initramfs/init
    cat >initramfs/script
    (cd initramfs && find . | cpio --quiet -o -H newc) >initramfs.cpio
}

# boot_initramfs QEMU OPTION...: with the monitor on stdin and stdout. The
# console writes to the file "console" and reads the FIFO "keyboard".
boot_initramfs() {
    [ -p keyboard ] || mkfifo keyboard
    timeout 900 "$@" -M virt,gic-version=3 -m 512M -nodefaults -display none \
        -no-reboot -monitor stdio -kernel "$KERNEL" -initrd initramfs.cpio \
        -append 'quiet panic=-1 oops=panic cryptomgr.notests' \
        -chardev file,id=console,path=console,input-path=keyboard \
        -serial chardev:console -device virtio-serial-pci \
        -chardev file,id=results,path=results.tar \
        -device virtserialport,chardev=results 3<>keyboard >monitor
}

# unpack_results: extract the files that the guest sent back, or bail out.
unpack_results() {
    if ! tar -xf results.tar; then
        diag "$(tail -n 40 console)"
        bail_out "the guest sent no results"
    fi
}
