# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Linux's own test of perf mem. It needs a perf with symbols.

prepare() {
    local built

    built=$("$HERE/guest-perf") && mkdir tests && cp "$built/perf" . &&
        cp -r "$built/shell" tests
}

in_guest() {
    PATH=$PWD:$PATH perf test 'data symbol' >results 2>&1
}

on_host() {
    like "perf test 'data symbol' passes" "$(<results)" 'data symbol *: Ok'
}
