# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Linux's own test of branch stacks, which needs a perf with symbols.

prepare() {
    local built

    built=$("$HERE/guest-perf") && cp -r "$built"/{perf,shell} .
}

in_guest() {
    # The script starts perf some forty times, which is quicker from memory.
    cp perf /usr/local/bin/perf
    PATH=/usr/local/bin:$PATH shell/test_brstack.sh | tee results
    rm /usr/local/bin/perf
}

on_host() {
    is "test_brstack.sh passes 11 of 11" "$(grep -c '\[Passed\]' results)" 11
    unlike "and skips nothing" "$(<results)" 'Skipped|Failed'
}
