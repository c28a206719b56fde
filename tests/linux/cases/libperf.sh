# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# libperf's own test, which reads the counters from EL0.

prepare() {
    local built

    built=$("$HERE/guest-perf") && cp "$built/test-evsel" .
}

in_guest() {
    ./test-evsel 2>&1 | tee results
}

on_host() {
    like "libperf's test-evsel passes" "$(<results)" 'test-evsel.c\.\.\.OK$'
}
