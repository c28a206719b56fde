# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Where Debian's files are: on a mirror while they are current, and in the
# permanent archive for good. Needs common.sh and download.sh.

# The archive serves any file that Debian ever published, by its SHA-1.
ARCHIVE=${BRBE_DEBIAN_ARCHIVE:-http://snapshot.debian.org}
MIRROR=

mirror_of_apt() {
    local uri

    command -v apt-get >/dev/null || return 0
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' \
        'Label: Debian' 2>/dev/null | while read -r uri; do
        uri=${uri%/}
        case $uri in
        # Debian's cloud images name a file that lists mirrors.
        mirror+file:*) cut -f 1 "${uri#*:}" ;;
        *) echo "$uri" ;;
        esac
    done | awk '/^(https?|file):/ && !found++'
}

mirror_of_debootstrap() {
    local script

    script=$(PATH=$PATH:/usr/sbin:/sbin command -v debootstrap) || return 0
    sed -n 's/^DEF_MIRROR="\(.*\)"$/\1/p' "$script"
}

# find_mirror: set $MIRROR from BRBE_DEBIAN_MIRROR, apt or debootstrap, in that
# order. On failure, $cause says why.
# shellcheck disable=SC2034 # the callers read it
find_mirror() {
    require curl
    : "${MIRROR:=${BRBE_DEBIAN_MIRROR:-$(mirror_of_apt)}}"
    : "${MIRROR:=$(mirror_of_debootstrap)}"
    MIRROR=${MIRROR%/}
    if [ -z "$MIRROR" ]; then
        cause="no Debian mirror is known: install debootstrap, which knows one,"
        cause+=" or set BRBE_DEBIAN_MIRROR to a mirror's URL"
    elif [[ $MIRROR != *:/* ]]; then
        cause="BRBE_DEBIAN_MIRROR must be a URL, with its http:, https: or file:"
        cause+=" part, and is '$MIRROR'"
    else
        return 0
    fi
    return 1
}

cached_file() {
    local file

    for file in "$CACHE"/source/*/"$1"; do
        [ -f "$file" ] && has_hash "$file" "$2" && echo "$file" && return
    done
    return 1
}

# tested_file <LIST: print the path of one file of LIST, from the cache, the
# mirror or the archive. LIST has lines "NAME SHA256 SHA1 PATH-ON-THE-MIRROR",
# best first. On failure, print why instead.
tested_file() {
    local list place line sha256 sha1 path file causes=

    mapfile -t list < <(grep '^[^#]')
    for place in cache mirror archive; do
        for line in "${list[@]}"; do
            read -r _ sha256 sha1 path <<<"$line"
            file=$CACHE/source/tested/${path##*/}
            case $place in
            cache) file=$(cached_file "${path##*/}" "$sha256") ;;
            mirror)
                say "Downloading ${path##*/}"
                find_mirror && download "$MIRROR/$path" "$file" "$sha256" ;;
            archive) download "${ARCHIVE%/}/file/$sha1" "$file" "$sha256" ;;
            esac && printf '%s\n' "$file" && return
            [ $place = cache ] || causes+="${causes:+; }$cause"
        done
    done
    printf '%s\n' "$causes"
    return 1
}

# tested_package NAME: as tested_file, for NAME's lines in tested-packages.
tested_package() {
    grep "^$1 " "${BASH_SOURCE[0]%/*}/tested-packages" | tested_file
}
