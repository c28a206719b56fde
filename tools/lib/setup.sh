# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The set-up that quickstart, check and bench share. Needs common.sh and $TOP.

BUILD=$TOP/build

missing_packages() {
    local group packages package

    while read -r group packages; do
        [[ " $* " == *" $group "* ]] || continue
        for package in $packages; do
            [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" \
                2>/dev/null)" = installed ] || echo "$package"
        done
    done <"$TOP/tools/packages.txt" | sort -u
}

# install_packages GROUP...: install what tools/packages.txt lists for them.
install_packages() {
    local missing as_root=()

    if ! command -v dpkg-query >/dev/null; then
        warn "this is not Debian; install the like of tools/packages.txt"
        return
    fi
    mapfile -t missing < <(missing_packages "$@")
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing: ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null ||
            die "there is no sudo; install those packages as root and run again"
        as_root=(sudo)
    fi
    # One unreachable third-party source should not stop us.
    "${as_root[@]}" apt-get -qq update || warn "apt-get update failed"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install \
        --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" \
        >/dev/null || die "could not install the packages above"
}

# build_targets [TARGET...]: configure build/ if need be, and build in it.
build_targets() {
    if [ ! -f "$BUILD/build.ninja" ]; then
        say "Configuring"
        mkdir -p "$BUILD"
        logged "$BUILD/setup.log" "meson setup" meson setup "$BUILD" "$TOP"
    fi
    say "Building"
    ninja -C "$BUILD" -j "$(nproc)" "$@" ||
        die "the build failed; run again to go on from there"
}
