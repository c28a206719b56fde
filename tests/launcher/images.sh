# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Functions that print a kernel image, or one in a wrapper, on stdout.

# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

le32() {
    printf '%b' "$(printf '\\x%02x' $(($1 & 255)) $(($1 >> 8 & 255)) \
        $(($1 >> 16 & 255)) $(($1 >> 24)))"
}

# zboot TYPE FILE: the start of the header that Linux's zboot-header.S lays out.
zboot() {
    { printf 'MZ\0\0zimg'; le32 64; le32 "$(stat -c %s "$2")"; le32 0; le32 0
      printf %s "$1"; head -c 64 /dev/zero; } | head -c 64
    cat "$2"
}

# uki FILE: an EFI program with sections added, as binutils makes one.
uki() {
    local objcopy=("${GUEST_PREFIX}objcopy" -O pei-aarch64-little) name add=()
    local address=$((0x1000000))

    for name in .osrel .linuxx .linux; do
        add+=(--add-section "$name=$([ $name = .linux ] && echo "$1" || echo "$0")"
            --change-section-vma "$name=$((address += 0x100000))"
            --set-section-flags "$name=data,readonly")
    done
    "${objcopy[@]}" -j .text --subsystem efi-app "$ROOT/usr/bin/true" stub.efi &&
        "${objcopy[@]}" "${add[@]}" stub.efi uki.efi && cat uki.efi
}

# tiny_image RELEASE [CONFIGURATION]: what the launcher reads of an Image. Its code
# branches to itself. The markers are those of Linux's kernel/configs.c.
tiny_image() {
    le32 0x14000000
    head -c 52 /dev/zero
    printf 'ARM\x64\0\0\0\0Linux version %%s\0Linux version %s (a@b)\0' "$1"
    if [ -n "${2:-}" ]; then
        printf IKCFG_ST && gzip <"$2" && printf IKCFG_ED
    fi
    head -c 100 /dev/zero
}
