#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# One seed gives one branch history from reset on, however busy the host is.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

RUNS=${BRBE_TEST_RUNS:-20}
cp "$PROGRAMS/libhistory-hash.so" "$BRBE_BUILD/tests/linux/kvm-monitor" .

# history_of SEED OPTION...: print a run's hash and status. Each run has a fresh
# directory of the same name.
history_of() {
    rm -rf work
    cp -a start work
    (cd work && vm --cpus 2 --repeatable --seed "$@" 2>&1 >/dev/null
        echo "status $?") | grep '^history of\|^status' | xargs
}

# check NAME OPTION...
check() {
    local options=(--qemu-opts '-plugin ../libhistory-hash.so' "${@:2}")
    local hogs=() number

    # The first run may have to fetch the kernel's symbols.
    history_of 2 "${options[@]}" | grep -o 'history of [^h]*$' >other
    for ((number = 0; number < RUNS; number++)); do
        while ((number == RUNS / 2 && ${#hogs[@]} < $(nproc))); do
            timeout 3000 sha1sum /dev/zero &
            hogs+=($!)
        done
        history_of 1 "${options[@]}"
    done >hashes
    kill "${hogs[@]}"
    like "$1 succeeds" "$(head -n 1 hashes)" '^history of [0-9]{8,} .* status 0$'
    is "$RUNS runs of it have one history" "$(uniq hashes)" "$(head -n 1 hashes)"
    not_ok "and another seed has another" grep -qFf other hashes
    diag "$(head -n 1 hashes)"
}

mkdir start
mv kvm-monitor start
check "the self-test" --selftest
check "perf record into a share" -- perf record -q -a -b -- \
    sh -c 'ls -lR /etc | gzip >listing'
check "a KVM guest" --el2 vhe -- perf record -q -a -b -- ./kvm-monitor spin

tap_done
