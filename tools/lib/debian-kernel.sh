# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Debian's arm64 kernels, unpacked in $GUEST. Needs common.sh and debian.sh.

KERNEL_LIST=$LISTS/trixie-backports_arm64
KERNEL_FLAVOUR=+deb13-arm64
# For hardware that QEMU lacks. Indexing these would take most of a minute.
UNUSED_DRIVERS=(sound drivers/{bluetooth,clk,comedi,gpu,hid,hwmon,iio}
    drivers/{infiniband,input,media,staging,usb}
    drivers/net/{can,dsa,ethernet,usb,wireless})

newest_kernel_release() {
    sed -n 's/^linux-image-arm64\t.*linux-image-\([0-9][^ ,]*\).*/\1/p' \
        "$KERNEL_LIST" | sort -V | tail -n 1
}

# Print "RELEASE PACKAGE listed|gone" for each package of each kernel. From
# Linux 6.19 a kernel has several packages, and Debian does not drop them all at
# once.
kernel_parts() {
    awk -F '\t' -v flavour="$KERNEL_FLAVOUR" '
        { listed[$1] }
        $1 ~ /^linux-image-[0-9]/ {
            needs[$1] = $1 ($9 ~ /linux-binary-/ ? " " $9 : "")
        }
        END {
            for (image in needs) {
                release = substr(image, length("linux-image-") + 1)
                if (substr(release, index(release, "+")) != flavour) continue
                for (i = split(needs[image], words, /[ ,]+/); i; i--) {
                    if (!index(words[i], release)) continue
                    print release, words[i], words[i] in listed ? "listed" : "gone"
                }
            }
        }' "$KERNEL_LIST"
}

# die_of_absent_kernel CAUSE...: die, and list the kernels that can be had.
die_of_absent_kernel() {
    die "$*. The kernels that it has whole are: $(kernel_parts |
        awk '{ gone[$1] += $3 == "gone" } END { for (r in gone) if (!gone[r]) print r }' |
        cut -d + -f 1 | sort -V | xargs)"
}

# download_listed_kernel DIR [VERSION]: download from trixie-backports.
download_listed_kernel() {
    local release=$2$KERNEL_FLAVOUR parts gone packages selection

    debian_list trixie-backports arm64 ||
        die_of_absent_suite trixie-backports "the guest's kernel"
    [ -n "$2" ] || release=$(newest_kernel_release)
    parts=$(kernel_parts | awk -v release="$release" '$1 == release')
    [ -n "$parts" ] || die_of_absent_kernel "trixie-backports has no arm64 kernel${2:+ $2}"
    gone=$(awk '$3 == "gone" { print $2 }' <<<"$parts" | sort | xargs)
    [ -z "$gone" ] || die_of_absent_kernel "trixie-backports no longer has $gone"

    say "Downloading Debian's kernel $release"
    mapfile -t packages < <(awk '{ print $2 "/trixie-backports" }' <<<"$parts")
    selection=$(select_packages alone arm64 "${packages[@]}") || exit
    download_packages "$1" <<<"$selection"
}

# download_kernel DIR [VERSION]: put the kernel's packages in DIR.
download_kernel() {
    local pinned line file

    pinned=$(awk -v version="$2" '$1 "" == version && NF' "$LIB/pinned-kernels")
    if [ -z "$pinned" ]; then
        download_listed_kernel "$@"
        return
    fi
    while read -r line; do
        file=$(tested_file <<<"$line") || die "kernel $2 cannot be had: $file"
        ln -s "$file" "$1"
    done <<<"$pinned"
}

# Move all modules into one directory. Every run of perf walks the directories
# of modules, which otherwise takes seconds.
flatten_modules() {
    mv "$1/kernel" "$1/nested"
    mkdir "$1/kernel"
    find "$1/nested" -type f -exec mv -t "$1/kernel" {} +
    rm -r "$1/nested"
    sed -i 's|.*/|kernel/|' "$1/modules.order"
}

build_debian_kernel() {
    local dir=$1 modules release file

    require depmod
    mkdir -p "$dir"/{.debs,usr/lib}
    ln -s usr/lib "$dir/lib"
    download_kernel "$dir/.debs" "$2"
    for file in "$dir"/.debs/*.deb; do
        unpack_deb "$file" "$dir" --exclude=./usr/share --exclude='*.dtb' \
            "${UNUSED_DRIVERS[@]/#/--exclude=*/kernel/}"
    done
    rm -r "$dir/.debs"
    modules=$(printf %s "$dir"/lib/modules/*)
    release=${modules##*/}
    [ -d "$modules/kernel" ] || die "Debian's packages of this kernel hold no modules"
    for file in vmlinuz config; do
        [ -f "$modules/$file" ] ||
            mv "$dir/boot/$file-$release" "$modules/$file" 2>/dev/null ||
            die "Debian's packages of kernel $release hold no $file"
    done
    say "Indexing its modules"
    flatten_modules "$modules"
    depmod -b "$dir" "$release"
    ln -s "lib/modules/$release" "$dir/current"
}

# debian_kernel_directory [VERSION]: print where that kernel lies, downloading
# and unpacking the kernel on first use. The default is the newest at that time.
debian_kernel_directory() {
    local version=${1:-} dir

    [[ $version =~ ^[0-9.]*$ ]] || die "'$version' is not a version such as 7.2.6"
    dir=$GUEST/kernel-${version:-default}
    cached "$dir" build_debian_kernel "$version"
    printf '%s\n' "$dir"
}

# debian_kernel [VERSION]: print the path of that kernel's image.
debian_kernel() {
    local dir

    dir=$(debian_kernel_directory "$@")
    realpath "$dir/current/vmlinuz"
}
