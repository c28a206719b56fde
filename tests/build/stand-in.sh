# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A Debian mirror in www/debian and a permanent archive in www/archive, on
# loopback. Nothing that a test runs after start_stand_in asks any other server.

# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

start_stand_in() {
    mkdir -p www/debian www/archive/file
    read -r URL < <(cd www &&
        exec setpriv --pdeathsig TERM python3 "$BRBE_SOURCE/tests/build/stand-in.py" \
            2>>../requests) || bail_out "the stand-in did not start"
    export BRBE_DEBIAN_MIRROR=$URL/debian BRBE_DEBIAN_ARCHIVE=$URL/archive
    # Keep the host's proxy and apt settings out of the test.
    export APT_CONFIG=$SCRATCH/apt.conf no_proxy=127.0.0.1
    printf 'Dir::Etc "%s";\n' "$SCRATCH/etc-apt" >"$APT_CONFIG"
    mkdir -p etc-apt/{apt.conf.d,sources.list.d}
}

hash_of() {
    "$1sum" <"$2" | cut -d ' ' -f 1
}

# archive FILE: copy FILE to the permanent archive.
archive() {
    cp "$1" "www/archive/file/$(hash_of sha1 "$1")"
}
