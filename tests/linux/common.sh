# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The host's side of every test in tests/linux. Puts the guest's programs in
# $SCRATCH/bin, where perf finds them on both sides.

# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

HERE=$BRBE_SOURCE/tests/linux
BUILT=$BRBE_BUILD/tests/linux
BIN=$SCRATCH/bin

lua=$("$BRBE_SOURCE/tools/guest-lua") || bail_out "no Lua for the guest"
mkdir "$BIN"
cp "$lua" "$HERE/guest/workload.lua" "$BIN"
cp "$BUILT"/{page-faults,svc-loop,{long,endless}-block} \
    "$BUILT"/{{two,few}-loops,four-instructions,copier,kvm-monitor,walks} "$BIN"

host_perf() {
    "$BRBE_SOURCE/tools/brbe-perf" "$@"
}

# checked NAME COMMAND...: "ok", with what COMMAND prints kept in the log.
checked() {
    local report

    if report=$("${@:2}" 2>&1); then
        pass "$1"
        [ -z "$report" ] || diag "$report"
    else
        fail "$1" "$report"
    fi
}

# branch_stacks DATA [PERF-SCRIPT-OPTION...]: what check-records reads.
branch_stacks() {
    host_perf script -i "$@" -F ip,brstack --show-mmap-events \
        --show-switch-events
}

# task_records_agree DATA PROGRAM [CHECK-RECORDS-OPTION...]: records_agree, for
# only the samples that were taken while PROGRAM ran.
task_records_agree() {
    branch_stacks "$1" --comms "$2" | "$BUILT/check-records" "${@:3}" "$BIN/$2"
}

# records_agree DATA PROGRAM [CHECK-RECORDS-OPTION...]: whether the branch
# stacks in DATA fit PROGRAM's disassembly.
records_agree() {
    branch_stacks "$1" | "$BUILT/check-records" "${@:3}" "$BIN/$2"
}

# packets_agree DATA PROGRAM [CHECK-SPE-OPTION...]: whether the SPE packets in
# DATA fit PROGRAM's disassembly.
packets_agree() {
    host_perf report -D -i "$1" | "$BUILT/check-spe" "${@:3}" "$BIN/$2"
}

# sampled_addresses DATA: one a line, in order.
sampled_addresses() {
    host_perf script -i "$1" -F ip | tr -d ' '
}

# symbol_address PROGRAM SYMBOL: in decimal.
symbol_address() {
    aarch64-linux-gnu-nm -t d "$BIN/$1" |
        awk -v name="$2" '$3 == name { print $1 + 0 }'
}

# has_no_skid DATA PROGRAM PERIOD LEAST [HIDDEN]: for a build of long-block.S.
# Sample n must be of the instruction after the first n * PERIOD, so one that
# is late or lost shows. Up to HIDDEN may have no address: when an IPI comes at
# the same instruction, the GIC gives it first, and the sample falls in Linux.
has_no_skid() {
    sampled_addresses "$1" | awk -v loop="$(symbol_address "$2" loop)" \
        -v period="$3" -v least="$4" -v most_hidden="${5:-0}" '
        { want = sprintf("%x", loop + 4 * ((NR * period - 2) % 400)) }
        $1 == "0" && hidden < most_hidden { hidden++; next }
        $1 != want && !wrong++ { print "sample", NR, "is at", $1, "not", want }
        END {
            printf "%d samples, %d wrong, %d hidden\n", NR, wrong, hidden
            exit wrong || NR < least
        }'
}

# between NAME VALUE LEAST MOST: check that VALUE is a number in that range.
between() {
    if [[ $2 =~ ^[0-9]+$ ]] && (($2 >= $3 && $2 <= $4)); then
        pass "$1"
        diag "$2"
    else
        fail "$1" "got: $2" "expected: $3 to $4"
    fi
}
