#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The records that info brbe and x-query-brbe show.
# shellcheck source=tests/monitor/common.sh
. "$BRBE_SOURCE/tests/monitor/common.sh"

# The records of the tour in sequences.S, oldest first. A branch's target is
# often the next branch's source too, so both sides of the comparison turn
# labels into addresses.
tour() {
    local i

    echo "cond loop_from loop_to 1 - P b.ne #loop_to"
    for ((i = 0; i < 19; i++)); do
        echo "cond loop_from loop_to 1 2 P b.ne #loop_to"
    done
    cat <<'END'
direct b_from b_to 1 3 P b #b_to
direct-call bl_from bl_to 1 1 P bl #bl_to
cond b_eq_from b_eq_to 1 1 M b.eq #b_eq_to
cond bc_eq_from bc_eq_to 1 1 M bc.eq #bc_eq_to
cond cbz_from cbz_to 1 1 M cbz x3, #cbz_to
cond tbnz_from tbnz_to 1 1 M tbnz w1, #0, #tbnz_to
cond cbgt_from cbgt_to 1 1 M cbgt x2, xzr, #cbgt_to
cond cbbne_from cbbne_to 1 1 M cbbne w1, w2, #cbbne_to
cond cbhhs_from cbhhs_to 1 1 M cbhhs w2, w1, #cbhhs_to
cond cblt_from cblt_to 1 1 M cblt w1, #63, #cblt_to
indirect br_from br_to 1 2 P br x4
indirect-call blr_from blr_to 1 2 P blr x5
return ret_from ret_to 1 2 P ret
indirect braa_from braa_to 1 3 P braa x4, x2
indirect brab_from brab_to 1 3 P brab x4, sp
indirect-call blraaz_from blraaz_to 1 3 P blraaz x17
return retaa_from retaa_to 1 3 P retaa
return retab_from retab_to 1 3 P retab
call after_svc vector 1 1 - nop
eret eretaa_from after_svc 1 4 P eretaa
direct late_from late_to 1 298 P b #late_to
END
}

# A filter that turns labels into addresses, and drops leading zeros
resolve() {
    sed -E -f <(aarch64-linux-gnu-nm "$GUESTS/scenes.elf" |
        sed -E 's|^0*(\w+) . (.*)|s/\\b\2\\b/0x\1/g|') |
        sed -E 's/0x0*/0x/g; s/ +/ /g; s/^ //'
}

hmp_records() {
    hmp "info brbe"
    out=$(sed '1,/# type/d' <<<"$out" | resolve)
}

# QMP's records, in HMP's columns
qmp_records() {
    query 'def hex: if . > 15 then (. / 16 | floor | hex) else "0x" end +
                    ("0123456789abcdef"[. % 16:] | .[:1]);
        .records[] | [.index, .type, (.source, .target | hex), .el,
            .cycles // "-",
            ({"true": "M", "false": "P"}[.mispredicted | tostring] // "-"),
            .instruction] | join(" ")'
}

expected=$(tour | tac | nl -v 0 -w 1 -s ' ' | resolve)
show_scene tour
hmp "info brbe"
like "HMP counts the records" "$out" '^  41 of 64 records, newest first$'
hmp_records
is "HMP shows the records of both banks" "$out" "$expected"
qmp_records
is "QMP gives the same" "$out" "$expected"
query '.records[0].brbinf'
is "and BRBINF, with its coded count" "$out" $(((0x100 | 298 - 256) << 32 | 0x43))
stop_vm

show_scene tour -cpu max,brbe=on,brbe-records=8
hmp_records
is "a small buffer shows the newest" "$out" "$(head -n 8 <<<"$expected")"
stop_vm

show_scene tour -icount shift=0,rr=record,rrfile=replay
hmp_records
is "it works while QEMU records for a replay" "$out" "$expected"
stop_vm

# source_is NAME WORDS STATUS HMP-TEXT: in the scene "source WORDS", check what
# QMP and HMP say of the record's source instruction.
source_is() {
    show_scene "source $2"
    query '.records | map(.source, ."source-status", has("instruction"))'
    is "QMP: $1" "$out" "[$((0x80000000)),\"$3\",$([ "$3" = ok ] &&
        echo true || echo false)]"
    hmp_records
    like "HMP: $1" "$out" "^0 return 0x80000000 .* P $4\$"
    stop_vm
}
source_is "a source that is still there" "" ok ret
source_is "an EL0 source, seen from EL1" el=0 ok ret
source_is "an unmapped source" unmap unreadable "<unreadable>"
source_is "a source that maps to a device now" device unreadable "<unreadable>"
source_is "other code at the source" remap remapped "<remapped>"
source_is "another process's source" "el=0 switch" remapped "<remapped>"

show_scene inject
hmp_records
is "HMP: injected records, halves and a saturated count" "$out" "$(resolve <<'END'
0 irq - 0xffff800000004000 2 7 -
1 irq 0x3000 - - - - <injected>
2 return page_that_returns 0x2000 1 1048576+ M <injected>
END
)"
like "QMP's addresses keep all 64 bits" "$(qmp x-query-brbe; echo "$reply")" \
    '"target": 18446603336221212672'
query '.records[:2][] | keys | join(" ")'
is "QMP leaves out what is not valid" "$out" \
    "brbinf cycles el index target type
brbinf index source source-status type"
stop_vm

show_scene spin
hmp_records
is "a guest that spins with interrupts masked can be seen" \
    "$(cut -d ' ' -f 2- <<<"$(head -n 1 <<<"$out")")" \
    "$(resolve <<<"direct spin_loop spin_loop 1 - P b #spin_loop")"
stop_vm

show_scene "source age"
qmp stop
qmp pmemsave '{"val": 1077936128, "size": 1048576, "filename": "before"}'
hmp "info brbe"
qmp pmemsave '{"val": 1077936128, "size": 1048576, "filename": "after"}'
like "a source in a page whose access flag is clear is shown" "$out" ' P ret$'
ok "and looking does not set the flag" cmp before after
stop_vm

tap_done
