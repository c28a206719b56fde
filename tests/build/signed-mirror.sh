# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Starts stand-in.sh's mirror, with functions to fill and sign it. $clone is a
# copy of our tools that trusts the mirror's key.

# shellcheck source=tests/build/stand-in.sh
. "$BRBE_SOURCE/tests/build/stand-in.sh"

start_stand_in
export BRBE_CACHE=$SCRATCH/cache GNUPGHOME=$SCRATCH/gnupg
clone="$SCRATCH/a clone" pool=www/debian/pool
mkdir -p "$clone"/qemu-patches $pool lists
mkdir -m 700 gnupg
cp -R "$BRBE_SOURCE/tools" "$clone"
for signer in archive stranger; do
    gpg -q --batch --passphrase '' --quick-gen-key $signer ed25519 sign never \
        2>/dev/null || bail_out "no key"
done

# package SUITE NAME VERSION [FIELD...]: add a package to the pool. It has the
# file /NAME, which holds VERSION, and whatever is in tree/.
package() {
    local deb=$pool/$2_$3_all.deb

    mkdir -p tree/DEBIAN
    echo "$3" >"tree/$2"
    printf '%s\n' "Package: $2" "Version: $3" "Architecture: all" \
        "Maintainer: none" "Description: none" "${@:4}" >tree/DEBIAN/control
    dpkg-deb -Zxz --build tree "$deb" >/dev/null
    printf '%s\n' "$(<tree/DEBIAN/control)" "Filename: ${deb#www/debian/}" \
        "SHA256: $(hash_of sha256 "$deb")" "" >>"lists/$1.Packages"
    rm -r tree
}

# publish SUITE [SIGNER [EXPIRY]]: write and sign the suite's indexes.
publish() {
    local dists=www/debian/dists/$1 arch file

    touch "lists/$1".{Packages,Sources}
    for arch in arm64 "$(dpkg --print-architecture)"; do
        mkdir -p "$dists"/main/{source,binary-"$arch"}
        xz <"lists/$1.Packages" >"$dists/main/binary-$arch/Packages.xz"
    done
    xz <"lists/$1.Sources" >"$dists/main/source/Sources.xz"
    {
        printf '%s\n' "Origin: Debian" "Label: Debian" "Codename: $1" \
            "Date: $(date -Ru)" "Valid-Until: $(date -Rud "${3:-tomorrow}")" \
            "Components: main" "SHA256:"
        for file in "$dists"/main/*/*.xz; do
            echo " $(hash_of sha256 "$file") $(stat -c %s "$file") ${file#"$dists"/}"
        done
    } | gpg -q --clearsign -u "${2:-archive}" >"$dists/InRelease"
}

# tested NAME FILE: archive FILE, and print its line for a list of tested files.
tested() {
    archive "$2"
    echo "$1 $(hash_of sha256 "$2") $(hash_of sha1 "$2") ${2#www/debian/}"
}

mkdir -p tree/usr/share/keyrings
gpg --export archive >tree/usr/share/keyrings/debian-archive-keyring.gpg
package trixie debian-archive-keyring 1.0
tested debian-archive-keyring $pool/debian-archive-keyring_1.0_all.deb \
    >"$clone/tools/lib/tested-packages"
