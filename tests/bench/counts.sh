# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The section of tools/bench on profiles and coverage: what they cost a run, and
# the reports' own time and memory. Needs clock.sh.
# shellcheck source=tools/lib/debian.sh
. "$TOP/tools/lib/debian.sh"

# add_debug_information DIR MODULES: lay the default kernel out in DIR, with its
# vmlinux.
add_debug_information() {
    local selection

    say "Downloading the kernel's debugging information"
    selection=$(select_packages alone arm64 "linux-image-${2##*/}-dbg/trixie-backports")
    mkdir -p "$1/lib/modules"
    cp -al "$2" "$1/lib/modules"
    unpack_packages "$1" --wildcards '*vmlinux*' '*System.map*' <<<"$selection"
}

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
    local image modules kernel option

    # The default kernel has no debugging information, so give coverage some.
    compare_options default profile=--profile-out=/dev/null \
        'coverage=--coverage-out=/dev/null --symbols=jobs/workload'

    image=$("$TOP/tools/brbe-guest" kernel)
    modules=${image%/*} kernel=$CACHE/guest/debug-kernel-${modules##*/}
    cached "$kernel" add_debug_information "$modules"
    echo "A boot of Debian's kernel with its debugging information:" \
        "$(measure_report --kernel "$kernel" --cold-boot)"
    for option in --{profile,coverage}-out; do
        echo "  with $option: $(measure_report --kernel "$kernel" --from reset "$option" report)"
    done
    for option in "--cpus=$CPUS" --profile-out=/dev/null; do
        echo "QEMU's KiB with $option, after 3, 30 and 90 rounds of jobs:" \
            "$(for rounds in 3 30 90; do memory_after $rounds "$option"; done | xargs)"
    done
}
