#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A real gdb: the registers, the brbe command, breakpoints and steps.
# shellcheck disable=SC2016 # the $ names are gdb's
# shellcheck source=tests/monitor/common.sh
. "$BRBE_SOURCE/tests/monitor/common.sh"

GDB=(timeout 120 gdb-multiarch -nx -batch -x "$BRBE_SOURCE/tools/gdb/brbe.py")

# debug GUEST OPTIONS COMMAND...: run gdb's COMMANDs on GUEST.elf, under QEMU
# with OPTIONS. Sets $out to all that gdb prints.
debug() {
    local commands=() command

    cp "$GUESTS/$1.elf" guest.elf
    for command in "${@:3}"; do
        commands+=(-ex "$command")
    done
    out=$(QEMU=$QEMU SHELL=/bin/sh "${GDB[@]}" guest.elf \
        -ex "target remote | exec \"\$QEMU\" ${BOARD[*]} -S -gdb stdio \
            -kernel guest.elf -cpu max,brbe=on $2" \
        "${commands[@]}" -ex kill 2>&1)
}

# section NAME: what came between "echo [NAME\n" and the next such line
section() {
    sed -n "/^\[$1\$/,/^\[/{/^\[/!p}" <<<"$out"
}

# line_of FILE TEXT: the number of the first line of FILE that holds TEXT
line_of() {
    grep -nF -m 1 -- "$2" "$BRBE_SOURCE/tests/monitor/$1" | cut -d : -f 1
}

debug scenes "-append tour" 'break *park' continue \
    'echo [before\n' 'info all-registers' 'monitor info brbe' \
    'echo [all\n' brbe 'echo [two\n' 'brbe 2' 'echo [bad\n' 'brbe x' 'brbe 0' \
    'echo [after\n' 'info all-registers' 'monitor info brbe' \
    'echo [values\n' 'p/x $BRBIDR0_EL1' 'p/x $BRBCR_EL1' \
    'p $BRBSRC0_EL1 == (long)&late_from' 'p $BRBTGT31_EL1 == (long)&loop_to' \
    'p/x $BRBINF1_EL1'
is "gdb lists the 96 record registers" \
    "$(section before | grep -cE '^BRB(INF|SRC|TGT)[0-9]+_EL1 ')" 96
is "and the others" \
    "$(section before | grep -oE '^BRB[A-Z]+_EL1|^BRBIDR0_EL1' | sort | xargs)" \
    "$(printf 'BRB%s_EL1\n' CR FCR IDR0 TS {INF,SRC,TGT}INJ | sort | xargs)"
is "with their values" "$(section values | grep '^\$' | cut -d ' ' -f 3 | xargs)" \
    "0x5040 0xc0001a 1 1 0x400000743"
is "brbe prints both banks" "$(section all | grep -c '^#')" 41
like "with type, EL, cycles, prediction and instruction" "$(section all)" \
    '^#16 cond, EL1, 1 cycle, mispredicted: cbz x3, '
like "and a record of the second bank by name and line" \
    "$(section all | grep -A 1 '^#40 cond, EL1: b.ne')" \
    "from 0x[0-9a-f]{16} in loop_from at .*sequences.S:$(line_of sequences.S b.ne)\$"
is "a count limits it" "$(section two)" "$(section all | head -n 7)"
is "a bad count is refused" "$(section bad | grep -c 'not a number of records')" 2
is "looking changes no register and no record" "$(section after)" \
    "$(section before)"

debug scenes "-append secondary -smp 2" 'break *secondary_to' continue \
    'echo [second\n' brbe 'thread 1' 'echo [first\n' brbe
like "brbe follows the thread" "$(section second)" '^CPU 1 at EL1: recording'
like "to its records" "$(section second)" 'from .* in secondary_from '
like "and says when there are none" "$(section first)" '^No records\.$'

aarch64-linux-gnu-objcopy --redefine-sym $'loop_from=odd\e[2Jname' \
    "$GUESTS/scenes.elf" odd.elf
GUESTS=$PWD debug odd "-append tour" 'break *park' continue brbe
like "a symbol's control characters are escaped" "$out" ' in odd\\x1b\[2Jname '

debug scenes "-append inject" 'break *park' continue brbe
like "half a record" "$out" '^    from \(not recorded\)$'
like "an address with no symbol" "$out" '^    to   0xffff800000004000$'
like "an injected record" "$out" '^#2  return, EL1, 1048576\+ cycles, .*<injected>'

debug hang "" 'hbreak *0x200' continue delete 'stepi 3' 'brbe 3'
like "a hang is traced to the call that caused it" "$out" \
    "from .* in add_device\+[0-9]+ at .*hang.c:$(line_of hang.c 'device.probe()')\$"
like "whose target is part of a name" "$out" '^    to   0x000000656c6f736e$'

debug scenes "-cpu max" brbe
like "without brbe=on, brbe says so" "$out" '^brbe: BRBE is off.*brbe=on'
QEMU=$QEMU_STOCK debug scenes "-cpu max" brbe
like "on stock QEMU too" "$out" '^brbe: .*QEMU without BRBE'
run "${GDB[@]}" -ex brbe
like "and with no target" "$err" '^brbe: attach to QEMU first'

# By warmed_up the jump cache holds every TB of the loop.
stops=()
for place in by_indirect_call by_return by_far_call by_indirect_jump; do
    stops+=("break *$place" continue 'info symbol $pc' 'p $x0' delete)
done
for options in "" "-icount shift=0"; do
    debug stepping "$options" 'break *warmed_up' continue delete \
        'echo [stops\n' "${stops[@]}" 'echo [\n' 'stepi 10' \
        'echo [steps\n' 'brbe 7' 'echo [\n' \
        'break *by_far_call' 'ignore $bpnum 20' continue delete continue
    is "${options:-plain}: breakpoints are hit in the first round" \
        "$(section stops | grep -E 'in section|^\$' |
            sed -E 's/ in section.*|^.* = //' | xargs)" \
        "by_indirect_call 100 by_return 100 by_far_call 100 by_indirect_jump 100"
    is "${options:-plain}: stepped branches are recorded once, with their cycles" \
        "$(section steps | sed -nE 's/^#. +([a-z-]+), EL1, ([0-9]+) .*/\1 \2/p' |
            xargs)" \
        "cond 2 indirect 1 return 2 direct-call 1 return 1 indirect-call 1 cond 2"
    is "${options:-plain}: the counts are still exact" "$(<serial)" \
        $'ok 1 - instructions\nok 2 - branches\n1..2'
done

tap_done
