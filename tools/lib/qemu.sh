# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Where QEMU's source comes from and where it is built. Needs common.sh,
# debian.sh and $TOP, the checkout.

QUEUE=$TOP/qemu-patches

default_qemu_source() {
    local found

    if found=$(tested_file <"$QUEUE/tested-versions"); then
        printf '%s\n' "$found"
    else
        warn "no tested QEMU could be had, so trying Debian's current one: $found"
        current_source qemu/trixie-backports
    fi
}

# qemu_source [PATH]: print the path of the user's tarball or tree, or without
# PATH of Debian's tarball, downloaded if need be. Dies if PATH is neither.
qemu_source() {
    if [ -z "${1:-}" ]; then
        default_qemu_source
    elif [ -f "$1" ] || [ -f "$1/target/arm/cpu.h" ]; then
        realpath "$1"
    else
        die "'$1' is neither a QEMU tarball nor a QEMU source tree"
    fi
}

# source_of_tree TREE: print the tarball or tree that qemu-tree made TREE from.
source_of_tree() {
    sed 's/ [0-9]* [0-9]*$//' "$1/.git/brbe-source"
}

# unpack_qemu SOURCE DIR: replace DIR with the tarball or tree SOURCE, or die.
unpack_qemu() {
    rm -rf "$2"
    mkdir -p "$2"
    if [ -d "$1" ]; then
        tar -C "$1" --exclude=.git --exclude=./build -c . | tar -C "$2" -x
    else
        tar -C "$2" -xf "$1" --strip-components=1 --no-same-owner ||
            die "cannot unpack '$1'; if it is cut short, delete it and run again"
    fi
    [ -f "$2/target/arm/cpu.h" ] || die "'$1' does not hold QEMU's source"
}

# work_dir BUILD: print the directory for QEMU's tree and objects. QEMU's
# configure refuses spaces and colons, so BUILD/qemu may be a link elsewhere.
work_dir() {
    local build name work

    build=$(realpath -m "$1")
    name=work-$(short_hash <<<"$build")
    for work in "$build/qemu" "$CACHE/$name" "/var/tmp/qemu-brbe-$name"; do
        [[ $work == *[[:space:]:]* ]] || break
    done
    mkdir -p "$build" "$work"
    [ -O "$work" ] || die "$work belongs to another user"
    [ -e "$build/qemu" ] || ln -sfn "$work" "$build/qemu"
    printf '%s\n' "$work"
}

has_python_tools() {
    /usr/bin/python3 -c 'import pycotap, qemu.qmp, mesonbuild.coredata as meson
assert [int(n) for n in meson.version.split(".")[:2]] >= [1, 5]' 2>/dev/null
}

# unpack_python_tools DIR: unpack the Python packages that QEMU's build needs.
unpack_python_tools() {
    local dir=$1 name found

    for name in meson python3-pycotap python3-qemu-qmp; do
        if found=$(tested_package $name); then
            unpack_deb "$found" "$dir"
        else
            warn "no tested $name could be had, so trying Debian's current," \
                "untested one: $found"
            unpack_alone "$dir" "$(host_arch)" $name
        fi
    done
}

# use_qemu_build_tools ROOT: export the settings of ccache, for a tree and
# objects that both lie under ROOT, and a PYTHONPATH if the host's meson or
# Python modules will not do. Keep that environment from the outer meson, which
# would load the newer meson's modules.
use_qemu_build_tools() {
    local tools

    # Relative paths let clones, and stock QEMU, share compiled objects.
    export CCACHE_DIR=${CCACHE_DIR:-$CACHE/ccache} CCACHE_BASEDIR=$1
    export CCACHE_NOHASHDIR=1 PATH=/usr/lib/ccache:/usr/lib/ccache/bin:$PATH

    ! has_python_tools || return 0
    tools=$CACHE/python-tools-$(sha256sum <"$LIB/tested-packages" | cut -c 1-12)
    cached "$tools" unpack_python_tools
    export PYTHONPATH=$tools/usr/lib/python3/dist-packages
}

# queue_patches: print the patches' paths, in the order of the series.
queue_patches() {
    local name

    while read -r name; do
        printf '%s\n' "$QUEUE/$name"
    done <"$QUEUE/series"
}

# overlay_links: print "PATH-IN-QEMU PATH-HERE" for each link that puts our
# files into QEMU's tree.
overlay_links() {
    echo target/arm/brbe target-arm-brbe
    echo qapi/brbe.json target-arm-brbe/monitor/brbe.json
    echo hw/arm/brbe hw/arm
    echo hw/virtio/brbe hw/fs
    echo accel/tcg/brbe hw/turns
    echo tests/brbe tests/qtest
    echo configs/devices/aarch64-softmmu/brbe.mak hw/devices.mak
}
