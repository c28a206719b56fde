# shellcheck shell=bash disable=SC2154 # download.sh sets the cause
# SPDX-License-Identifier: GPL-2.0-or-later
# Debian's signed package lists, kept as tables. Needs common.sh, deb.sh,
# download.sh and mirror.sh.

LISTS=$CACHE/lists
HOST_KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

# signed_text FILE KEYRING: print FILE's signed text, or fail. Debian signs with
# several keys, and one good signature will do.
signed_text() {
    local verdict

    verdict=$(gpgv --keyring "$(realpath -m "$2")" --status-fd 1 \
        --output "$1.text" "$1" 2>/dev/null) || true
    if [[ $verdict == *'] GOODSIG '* && $verdict != *'] BADSIG '* &&
        $(grep -c '^-----BEGIN PGP' "$1") = 2 ]]; then
        cat "$1.text"
        rm "$1.text"
    else
        rm -f "$1.text"
        return 1
    fi
}

# verified_release FILE SUITE: print FILE's signed text, or die. Falls back to a
# pinned keyring, since other distributions have an old Debian keyring or none.
verified_release() {
    local file=$1 suite=$2 keyring

    require gpgv
    signed_text "$file" "$HOST_KEYRING" && return
    keyring=$(tested_package debian-archive-keyring) ||
        die "no key in $HOST_KEYRING has signed $MIRROR/dists/$suite/InRelease," \
            "and no other keyring could be had: $keyring"
    unpack_deb "$keyring" "$LISTS/keyring"
    signed_text "$file" "$LISTS/keyring$HOST_KEYRING" ||
        die "$MIRROR/dists/$suite/InRelease lacks a good signature of Debian's"
}

check_release() {
    local release=$1 suite=$2 expiry

    grep -qxF -e "Codename: $suite" -e "Suite: $suite" <<<"$release" ||
        die "$MIRROR/dists/$suite/InRelease is that of another suite"
    expiry=$(sed -n 's/^Valid-Until: //p' <<<"$release")
    [ -n "$expiry" ] && (($(date -d "$expiry" +%s) <= EPOCHSECONDS)) || return 0
    # Whoever replays an old list can bring back packages with known holes.
    [ -n "${BRBE_DEBIAN_MIRROR:-}" ] ||
        die "$MIRROR/dists/$suite/InRelease expired on $expiry. Check this" \
            "host's clock, or set BRBE_DEBIAN_MIRROR: to another mirror, or to" \
            "this one to accept its old list"
    warn "the mirror's list of $suite is out of date since $expiry"
}

# tabulate FIELD... <LIST: print a line for each package, with tabs between the
# FIELDs.
tabulate() {
    awk -v fields="$*" '
        function flush(i, line) {
            line = value[field[1]]
            for (i = 2; i <= count; i++) line = line "\t" value[field[i]]
            if (value["Package"] != "") print line
            split("", value)
        }
        BEGIN { count = split(fields, field, " ") }
        /^$/ { flush(); next }
        /^[ \t]/ { value[name] = value[name] $0; next }
        {
            name = substr($1, 1, length($1) - 1)
            value[name] = substr($0, length($1) + 2)
        }
        END { flush() }'
}

refresh_list() {
    local table=$1 suite=$2 arch=$3 release hash dists status=0
    local path=main/binary-$arch/Packages.xz
    local fields=(Architecture Filename SHA256 Priority Provides Pre-Depends Depends)

    [ -z "$(find "$table" -mmin -720 2>/dev/null)" ] || return 0
    if [ "$arch" = source ]; then
        path=main/source/Sources.xz fields=(Directory Checksums-Sha256)
    fi
    require xz awk
    find_mirror || die "$cause"
    dists=$MIRROR/dists/$suite
    say "Reading Debian's list of $suite's $arch packages"
    download "$dists/InRelease" "$table.release" || status=$?
    [ $status != "$ABSENT" ] || return $status
    [ $status = 0 ] || die "$cause"
    release=$(verified_release "$table.release" "$suite") || exit
    check_release "$release" "$suite"
    hash=$(awk -v path="$path" '$3 == path && length($1) == 64 { print $1 }' \
        <<<"$release")
    [ -n "$hash" ] || die "$dists has no $arch packages"
    # Fetch by hash first, which works even while the mirror is being updated.
    download "$dists/${path%/*}/by-hash/SHA256/$hash" "$table.xz" "$hash" ||
        download "$dists/$path" "$table.xz" "$hash" || die "$cause"
    xz -dc "$table.xz" | tabulate Package Version "${fields[@]}" >"$table.new" ||
        die "cannot write $table.new"
    mv "$table.new" "$table"
    rm "$table".{release,xz}
}

# debian_list SUITE ARCH|source: refresh the table $LISTS/SUITE_ARCH if it is
# over 12 hours old. Returns $ABSENT if the mirror has no such suite, and dies
# of any other error.
debian_list() {
    local table=$LISTS/$1_$2 status=0

    with_lock "$table.lock" refresh_list "$table" "$@" || status=$?
    [ $status = 0 ] || [ $status = "$ABSENT" ] || exit $status
    return $status
}

# die_of_absent_suite SUITE WHAT: die, since WHAT needs a suite that is missing.
die_of_absent_suite() {
    find_mirror
    die "$2 is needed from $1, but $MIRROR has no such suite. Set" \
        "BRBE_DEBIAN_MIRROR to a mirror that has it"
}

# download_listed PATH FILE SHA256: download the mirror's PATH to FILE, or die.
# A failure may mean that Debian has replaced the file, so the next run reads
# the lists again.
download_listed() {
    find_mirror || die "$cause"
    download "$MIRROR/$1" "$2" "$3" && return
    touch -c -d yesterday "$LISTS"/*_*
    die "$cause. Run again, to go on with new package lists"
}
