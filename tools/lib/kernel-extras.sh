# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What goes with a Debian kernel that debian-kernel.sh has unpacked: a tree for
# building modules, and debugging information. Needs host-programs.sh too.

# select_for_kernel KERNEL-DIR PACKAGE...: print the SELECTION of the kernel's
# arm64 PACKAGEs, which Debian drops some time after the next kernel.
select_for_kernel() {
    local packages=("${@:2}")

    (select_packages alone arm64 "${packages[@]/%//trixie-backports}") ||
        die "that package goes with the kernel in '$1'. Delete that" \
            "directory to move to a kernel that the mirror still has"
}

# The kernel's configuration holds what its compiler can do, so modules need
# that compiler too.
build_headers() {
    local dir=$1 kernel=$2 release=$3 common=${3%-arm64} selection gcc
    local tree=$dir/usr/src/linux-headers-$release

    say "Downloading the headers of $release, and the compiler that built it"
    selection=$(select_for_kernel "$kernel" "linux-headers-$release" \
        "linux-headers-$common-common") || exit
    gcc=$(sed -n 's/^CONFIG_GCC_VERSION=\(.*\)....$/gcc-\1/p' "$kernel/current/config")
    unpack_for_host "$dir" "$gcc-aarch64-linux-gnu" \
        "linux-kbuild-$common/trixie-backports"
    unpack_undocumented "$dir" <<<"$selection"
    wrap_programs "$dir" usr/bin usr/libexec "usr/lib/linux-kbuild-$common"
    # Debian's two files expect everything in /usr.
    cat >"$tree/Makefile" <<MAKEFILE
KBUILD_OUTPUT := \$(realpath \$(dir \$(lastword \$(MAKEFILE_LIST))))
export DEBIAN_USR := \$(realpath \$(KBUILD_OUTPUT)/../..)
include \$(DEBIAN_USR)/src/linux-headers-$common-common/Makefile
MAKEFILE
    cat >>"$tree/.kernelvariables" <<'MAKEFILE'
override CROSS_COMPILE = $(DEBIAN_USR)/bin/aarch64-linux-gnu-
override PAHOLE = $(DEBIAN_USR)/bin/pahole
MAKEFILE
}

# kernel_headers [VERSION]: print the directory to give "make -C".
kernel_headers() {
    local kernel release

    kernel=$(debian_kernel_directory "$@")
    release=$(basename "$(readlink "$kernel/current")")
    refuse_unbuildable_path "$kernel"
    cached "$kernel/headers" build_headers "$kernel" "$release"
    printf '%s\n' "$kernel/headers/usr/src/linux-headers-$release"
}

# link_by_build_id DIR: Debian makes such a link for the vmlinux only.
link_by_build_id() {
    local file id

    require readelf
    while read -r id file; do
        mkdir -p "$1/.build-id/${id:0:2}"
        ln -s "../../$file" "$1/.build-id/${id:0:2}/${id:2}.debug"
    done < <(cd "$1" && find lib -name '*.ko' -exec readelf -n {} + |
        awk '$1 == "File:" { file = $2 } /Build ID:/ { print $NF, file }')
}

build_debug() {
    local dir=$1 kernel=$2 release=$3 selection version

    say "Downloading the debugging information and the source of $release," \
        "which takes over 1 GB and some minutes"
    selection=$(select_for_kernel "$kernel" "linux-image-$release-dbg") || exit
    version=${selection#*=} version=${version%% *}
    unpack_packages "$dir" --strip-components=4 "${UNUSED_DRIVERS[@]/#/--exclude=*/kernel/}" \
        --exclude=./usr/share <<<"$selection"
    link_by_build_id "$dir"
    selection=$(select_packages alone arm64 \
        "linux-source-$(grep -Eo '^[0-9]+\.[0-9]+' <<<"$release")=$version") || exit
    unpack_packages "$dir" --strip-components=3 --wildcards './usr/src/linux-source*' \
        <<<"$selection"
    mkdir "$dir/source"
    tar -C "$dir/source" -xf "$dir"/linux-source-*.tar.xz --strip-components=1 \
        --no-same-owner --anchored --no-wildcards-match-slash \
        --exclude='*/Documentation' "${UNUSED_DRIVERS[@]/#/--exclude=*/}" ||
        die "cannot unpack the source in '$dir'"
    rm "$dir"/linux-source-*.tar.xz
}

# kernel_debug [VERSION]: put the files where brbe-vm finds them, as Debian
# would, and print the path of the vmlinux.
kernel_debug() {
    local kernel release

    kernel=$(debian_kernel_directory "$@")
    release=$(basename "$(readlink "$kernel/current")")
    cached "$kernel/usr/lib/debug" build_debug "$kernel" "$release"
    printf '%s\n' "$kernel/usr/lib/debug/boot/vmlinux-$release"
}
