# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Signed downloads from other Debian suites, through an apt state of our own,
# so that the host's sources stay as they are. Needs common.sh.

DEBIAN_KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg
APT_STATE=$CACHE/apt

# The mirror that the host's apt uses for Debian's main archive.
debian_mirror() {
    local mirror=${BRBE_DEBIAN_MIRROR:-}

    if [ -z "$mirror" ] && command -v apt-get >/dev/null; then
        # shellcheck disable=SC2016 # apt expands these
        mirror=$(apt-get indextargets --format '$(REPO_URI)' \
            'Origin: Debian' 'Label: Debian' | head -n 1)
    fi
    [ -n "$mirror" ] || die "apt knows no Debian mirror: run" \
        "'apt-get update', or set BRBE_DEBIAN_MIRROR to a mirror's URL"
    printf '%s\n' "$mirror"
}

private_apt() {
    APT_CONFIG=$APT_STATE/apt.conf "$@"
}

write_apt_config() {
    local mirror suite
    mirror=$(debian_mirror) || exit

    mkdir -p "$APT_STATE"/{lists/partial,cache/archives/partial,empty}
    : >"$APT_STATE/status"
    for suite in bookworm-backports trixie trixie-backports; do
        echo "deb [signed-by=$DEBIAN_KEYRING] $mirror $suite main"
        echo "deb-src [signed-by=$DEBIAN_KEYRING] $mirror $suite main"
    done >"$APT_STATE/sources.list"
    cat >"$APT_STATE/apt.conf" <<CONFIG
Dir::State "$APT_STATE";
Dir::State::status "$APT_STATE/status";
Dir::Cache "$APT_STATE/cache";
Dir::Etc::SourceList "$APT_STATE/sources.list";
Dir::Etc::SourceParts "$APT_STATE/empty";
Dir::Etc::Preferences "$APT_STATE/empty/none";
Dir::Etc::PreferencesParts "$APT_STATE/empty";
APT::Architectures { "$(dpkg --print-architecture)"; "arm64"; };
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Acquire::Retries "3";
CONFIG
}

refresh_indexes_if_old() {
    [ -z "$(find "$APT_STATE/updated" -mmin -720 2>/dev/null)" ] || return 0
    say "Reading Debian's package lists"
    write_apt_config
    # The host's update hooks would act on the host's lists.
    printf '#clear APT::Update;\n' >"$APT_STATE/no-hooks.conf"
    logged "$APT_STATE/update.log" "reading Debian's package lists" \
        private_apt apt-get -c "$APT_STATE/no-hooks.conf" --error-on=any update
    touch "$APT_STATE/updated"
}

debian_update() {
    with_lock "$APT_STATE/update.lock" refresh_indexes_if_old || exit
}

# apt_fetch DIR ARG...: run "apt-get ARG..." in DIR. A failure may mean that
# Debian has replaced a file, so the next run reads the lists again.
apt_fetch() {
    local dir=$1
    shift
    debian_update
    mkdir -p "$dir"
    if ! (cd "$dir" && private_apt apt-get -qq "$@" >&2); then
        rm -f "$APT_STATE/updated"
        die "could not download ${*: -1}; check the network and run again"
    fi
}

# debian_unpack DIR PACKAGE[:ARCH]/SUITE...: unpack binary packages into DIR,
# which appears only once it is whole. Does nothing if DIR exists.
debian_unpack() {
    local dir=$1 deb
    shift
    [ ! -d "$dir" ] || return 0
    rm -rf "$dir.partial"
    apt_fetch "$dir.partial/debs" download "$@"
    for deb in "$dir.partial"/debs/*.deb; do
        dpkg-deb -x "$deb" "$dir.partial"
    done
    rm -r "$dir.partial/debs"
    mv "$dir.partial" "$dir"
}

download_source() {
    local dir=$1 package=$2

    [ ! -d "$dir" ] || return 0
    say "Downloading the source of $package"
    rm -rf "$dir.partial"
    apt_fetch "$dir.partial" source --download-only "$package"
    mv "$dir.partial" "$dir"
}

# debian_source PACKAGE/SUITE: print the path of the upstream tarball. Its
# .dsc and Debian's own tarball lie beside it.
debian_source() {
    local dir=$CACHE/source/${1/\//_} tarballs

    with_lock "$dir.lock" download_source "$dir" "$1" || exit
    tarballs=("$dir"/*.orig.tar.?z)
    printf '%s\n' "${tarballs[0]}"
}
