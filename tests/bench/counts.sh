# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The section of tools/bench on profiles and coverage: what they cost a run, and
# the reports' own time and memory. Needs clock.sh.
# shellcheck source=tests/lib/cache.sh
. "$TOP/tests/lib/cache.sh"

# measure_report OPTION...: a whole boot's seconds, and the most memory that the
# launcher or QEMU has had
measure_report() {
    command time -o usage -f '%e s, %M KiB' "$BUILD/brbe-vm" --cpus "$CPUS" "$@" \
        -- true </dev/null 2>/dev/null
    cat usage
}

# memory_after ROUNDS OPTION: QEMU's resident KiB, once a guest has run so long
memory_after() {
    attach_guest long launch_as_is long '' "$2"
    in_guest long "$SETUP"
    in_guest long "for i in \$(seq $1); do for job in fork pipe signals; do
        ./workload \$job; done; ./lua workload.lua 5; for j in {1..20}; do ./true; done
        done >/dev/null"
    awk '/^RssAnon/ { print $2 }' "/proc/$(<long.pid)/status"
    stop_guests
}

bench_counts() {
    local option

    # The default kernel has no debugging information, so give coverage some.
    compare_options default profile=--profile-out=/dev/null \
        'coverage=--coverage-out=/dev/null --symbols=jobs/workload'

    (
        use_debug_cache
        "$TOP/tools/brbe-guest" debug >/dev/null
        "$TOP/tools/brbe-guest" root >/dev/null
        echo "A boot of Debian's kernel with its debugging information:" \
            "$(measure_report --cold-boot)"
        for option in --{profile,coverage}-out; do
            echo "  with $option: $(measure_report --from reset "$option" report)"
        done
    )
    for option in "--cpus=$CPUS" --profile-out=/dev/null; do
        echo "QEMU's KiB with $option, after 3, 30 and 90 rounds of jobs:" \
            "$(for rounds in 3 30 90; do memory_after $rounds "$option"; done | xargs)"
    done
}
