# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Half a million records of a real program agree with its disassembly, and
# the checker notices when one does not.

in_guest() {
    record user.data -j any,u -e cycles:u -c 10007 --switch-events -- \
        lua "$BIN/workload.lua" 50
    record both.data -b -c 20011 -- lua "$BIN/workload.lua" 3
}

# spoilt WHAT SED-SCRIPT MESSAGE
spoilt() {
    like "the checker notices $1" \
        "$(sed -E "$2" stacks | "$BUILT/check-records" "$BIN/lua")" "$3"
}

on_host() {
    checked "500,000 records agree with the disassembly, each P or M" \
        records_agree user.data lua --min-records 500000 --min-depth 64
    checked "so do records mixed with the kernel's" \
        records_agree both.data lua --kernel --min-records 10000

    branch_stacks user.data | sed -n 1,200p >stacks
    spoilt "a wrong source" 's|0/(0x[^ ]*/RET/)|4/\1|' 'source is no branch'
    spoilt "a wrong target" 's|0(/P/[^ ]*/CALL/)|4\1|' "instruction's target"
    spoilt "a wrong type" 's|/IND/|/RET/|' 'type RET, not IND'
    spoilt "a lost record" 's|[^ ]*/RET/[^ ]*||' 'does not run straight'
    spoilt "a wrong cycle count" 's|/-/-/5/|/-/-/6/|' '6 cycles for 5'
    spoilt "a wrong prediction" 's|/M/|/P/|' 'static predictor'
    spoilt "a missing prediction" 's|/P/|/-/|' 'neither P nor M'
    spoilt "a kernel address" 's|/0x|/0xffff800080|' 'kernel address'
}
