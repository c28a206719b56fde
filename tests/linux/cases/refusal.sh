# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Without BRBE, perf refuses branch stacks in its usual way.

in_guest() {
    ls /sys/bus/event_source/devices/armv8_pmuv3*/caps >caps
    record perf.data -j any,u -- true 2>message || echo refused >result
}

on_host() {
    is "perf record -j any,u fails" "$(cat result)" refused
    like "and says why" "$(<message)" "doesn't support branch stack sampling"
    like "the PMU lists its capabilities" "$(<caps)" '^slots$'
    unlike "and branch records are not among them" "$(<caps)" branches
}
