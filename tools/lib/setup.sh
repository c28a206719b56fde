# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The set-up that quickstart, check and bench share. Needs common.sh and $TOP.

BUILD=$TOP/build

# probe KIND:NAME: whether the host has NAME. tools/packages.txt has the KINDs.
probe() {
    local name=${1#*:}

    case $1 in
    run:*) PATH=$PATH:/usr/sbin:/sbin command -v "$name" ;;
    lib:*) pkg-config --exists "$name" ;;
    header:*) gcc -E -include "$name" -x c /dev/null ;;
    python:*) /usr/bin/python3 -c "import $name" ;;
    file:*) [ -e "$name" ] ;;
    arm64:gcc) command -v "${GUEST_PREFIX}gcc" ;;
    arm64:*) [ -f "$("${GUEST_PREFIX}gcc" -print-file-name="$name")" ] ;;
    rom:*) [ -n "$(ls /usr/{{lib,share}/ipxe/qemu,share/{qemu,seabios}}/"$name")" ] ;;
    esac >/dev/null 2>&1
}

# missing_packages GROUP...: print "PACKAGE PROBE" for each missing package.
missing_packages() {
    local group package probes each

    while read -r group package probes; do
        [[ " $* " == *" $group "* ]] || continue
        for each in $probes; do
            ! probe "$each" || continue 2
        done
        # An arm64 host has no cross tools for itself.
        if [ -z "$GUEST_PREFIX" ]; then
            package=${package%-aarch64-linux-gnu} package=${package%-arm64-cross}
        fi
        echo "$package $each"
    done <"$TOP/tools/packages.txt"
}

die_of_missing() {
    sed -E 's/^([^ ]*) (.*)/  \2 (in Debian: \1)/
        s/^  run:/  the program /; s/^  lib:/  the development files of /
        s/^  header:/  the header /; s/^  python:/  the Python module /
        s/^  file:/  the file /; s/^  rom:/  the option ROM /
        s/^  arm64:/  for arm64 Linux, /' <<<"$1" >&2
    die "this host lacks the above; install them and run again"
}

install_with_apt() {
    local as_root=()

    say "Installing: $*"
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null ||
            die "there is no sudo; install those packages as root and run again"
        as_root=(sudo)
    fi
    # One unreachable third-party source should not stop us.
    "${as_root[@]}" apt-get -qq update || warn "apt-get update failed"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install \
        --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" \
        >/dev/null || die "could not install the packages above"
}

# install_packages GROUP...: install with apt, through sudo if need be, what the
# host lacks of those groups of tools/packages.txt. Dies with a list of whatever
# is still missing.
install_packages() {
    local missing packages

    missing=$(missing_packages "$@")
    if [ -n "$missing" ] && command -v apt-get >/dev/null &&
        command -v dpkg >/dev/null; then
        mapfile -t packages < <(cut -d ' ' -f 1 <<<"$missing" | sort -u)
        install_with_apt "${packages[@]}"
        missing=$(missing_packages "$@")
    fi
    [ -z "$missing" ] || die_of_missing "$missing"
}

# configure_once: run "meson setup" for $BUILD unless that has been done.
configure_once() {
    if [ ! -f "$BUILD/build.ninja" ]; then
        say "Configuring"
        mkdir -p "$BUILD"
        logged "$BUILD/setup.log" "meson setup" meson setup "$BUILD" "$TOP"
    fi
}

# build_targets [TARGET...]: configure $BUILD if need be, and build, or die.
build_targets() {
    configure_once
    say "Building"
    ninja -C "$BUILD" -j "$(nproc)" "$@" ||
        die "the build failed; run again to go on from there"
}
