#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The controls, states and errors that info brbe and x-query-brbe show.
# shellcheck source=tests/monitor/common.sh
. "$BRBE_SOURCE/tests/monitor/common.sh"

EL2=(-M virtualization=on)
EL3=(-M "virtualization=on,secure=on")

# state_is EL STATE REASON WORDS [OPTION...]: in the scene WORDS at EL, check
# that HMP and QMP give STATE and REASON.
state_is() {
    show_scene "el=$1 $4" "${@:5}"
    hmp "info brbe"
    is "HMP: EL$1, $3" "${out%%$'\n'*}" "CPU 0 at EL$1: $2 ($3)"
    query '[.el, .state, .reason]'
    is "QMP: EL$1, $3" "$out" "[$1,\"$2\",\"$3\"]"
    stop_vm
}
state_is 1 recording "enabled and not paused" brbcr1=2
state_is 3 recording "enabled and not paused" mdcr3=$((1 << 37)) "${EL3[@]}"
state_is 1 paused "BRBFCR_EL1.PAUSED is 1" "brbcr1=2 brbfcr=0x80"
state_is 0 prohibited "BRBCR_EL1.E0BRE is 0" brbcr1=2
state_is 1 prohibited "BRBCR_EL1.E1BRE is 0" brbcr1=1
state_is 0 prohibited "BRBCR_EL2.E0HBRE is 0" "host brbcr1=3 brbcr2=2" "${EL2[@]}"
state_is 2 prohibited "BRBCR_EL2.E2BRE is 0" "brbcr1=3 brbcr2=1" "${EL2[@]}"
state_is 3 prohibited "MDCR_EL3.E3BREC equals E3BREW" mdcr3=$((3 << 37)) \
    "${EL3[@]}"
state_is 3 prohibited "EL3 needs brbe-v1p1=on" "" "${EL3[@]}" \
    -cpu max,brbe=on,brbe-v1p1=off
state_is 1 prohibited "MDCR_EL3.SBRBE shuts out this state" brbcr1=3 "${EL3[@]}"
state_is 0 prohibited "the CPU is in AArch32" "aarch32 brbcr1=3"

show_scene freeze
hmp "info brbe"
like "HMP names the counter that froze the buffer" "$out" \
    '^CPU 0 at EL1: frozen \(PMU counter 2 overflowed\)$'
like "and the time of it" "$out" '^  BRBTS_EL1  0x[1-9a-f]'
query '[.state, ."frozen-by", .brbfcr.paused, .brbts > 0, (.records | length)]'
is "so does QMP" "$out" '["frozen",2,true,true,10]'
stop_vm

show_scene "brbcr1=0x800129 brbcr2=0x400052 brbfcr=0x10530080" "${EL2[@]}"
hmp "info brbe"
is "HMP decodes the controls" "$(tail -n +2 <<<"$out")" "\
  BRBCR_EL1  0x00800129 E0BRE=1 E1BRE=0 CC=1 MPRED=0 TS=1 FZP=1 ERTN=0 EXCEPTION=1
  BRBCR_EL2  0x00400052 E0HBRE=0 E2BRE=1 CC=0 MPRED=1 TS=2 FZP=0 ERTN=1 EXCEPTION=0
  BRBFCR_EL1 0x10530080 PAUSED=1 BANK=1 EnI=1 keeps: indirect return direct-call
  BRBTS_EL1  0x0
  0 of 64 records, newest first"
query '."brbcr-el1", ."brbcr-el2", .brbfcr | with_entries(select(.value))'
is "so does QMP" "$out" \
    '{"cycles":true,"el0":true,"exceptions":true,"freeze-on-overflow":true,"time-source":1,"value":8388905}
{"exception-returns":true,"mispredictions":true,"own-el":true,"time-source":2,"value":4194386}
{"bank":1,"inverted":true,"kept-types":["indirect","return","direct-call"],"paused":true,"value":273875072}'
stop_vm

for threads in multi single; do
    show_scene secondary -smp 3 -accel "tcg,thread=$threads"
    qmp x-query-brbe
    is "thread=$threads: every CPU has its own buffer, one that is off too" \
        "$(jq -c '.return | map([."cpu-index", .state, (.records | length)])' \
            <<<"$reply")" \
        '[[0,"prohibited",0],[1,"recording",1],[2,"prohibited",0]]'
    stop_vm
done

show_scene secondary -smp 3 -cpu max,brbe=on,profile-check=on
like "profile-check names the CPU" "$(<stderr)" 'unknown-state: CPU 1, '
hmp "info brbe"
is "HMP shows all CPUs" "$(grep -o '^CPU .' <<<"$out" | xargs)" \
    "CPU 0 CPU 1 CPU 2"
hmp "info brbe 1"
is "or the one asked for" "$(grep -o '^CPU .' <<<"$out")" "CPU 1"
qmp x-query-brbe '{"cpu-index": 2}'
is "as does QMP" "$(jq -c '.return | map(."cpu-index")' <<<"$reply")" "[2]"
hmp "info brbe 3"
is "HMP refuses a CPU that is not there" "$out" "Error: There is no CPU 3"
hmp "info brbe -1"
like "and a negative number" "$out" 'Try "help info brbe"'
qmp x-query-brbe '{"cpu-index": 4294967296}'
is "QMP does not cut a CPU number short" "$(jq -r .error.desc <<<"$reply")" \
    "There is no CPU 4294967296"
hmp "help info brbe"
like "HMP has help" "$out" '^info brbe '
stop_vm

for options in "-cpu max" "-cpu cortex-a15"; do
    # shellcheck disable=SC2086 # an option and its value
    start_vm -S $options
    hmp "info brbe"
    like "HMP with $options says how to get BRBE" "$out" '^Error: .*brbe=on'
    qmp x-query-brbe
    like "and QMP" "$(jq -r .error.desc <<<"$reply")" 'brbe=on'
    stop_vm
done

tap_done
