#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf works in the shared directory, and the host can read its data.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

echo 'BEGIN { for (i = 0; i < 100000; i++) sum += sin(i) }' >sines.awk
# Piped both ways, which would make perf take the pipes for its data file.
: | vm -- sh -c '
    perf record -N -j any,u -e instructions:u -c 100003 -- awk -f sines.awk &&
    perf script -F brstack >in-guest &&
    sysctl kernel.perf_user_access' \
    2>errors | cat >settings
err=$(<errors)
ok "perf record leaves perf.data on the host" test -s perf.data
like "the guest reads branch stacks from it" "$(<in-guest)" '0x.*/0x.*/[PM]/'
like "EL0 may read counters" "$(<settings)" 'perf_user_access = 1$'

"$BRBE_SOURCE/tools/brbe-perf" script -F brstack >on-host
ok "the host's perf reads the same records" cmp in-guest on-host
run "$BRBE_SOURCE/tools/brbe-perf" script -F brstacksym
like "and finds the symbols of the guest's libraries" "$out" 'sin[a-z0-9]*\+0x'

run vm -- perf report --stdio --sort symbol_from --dsos libm.so.6
is "a report that disassembles has what it needs" "$status:$err" 0:

# Each write to a share sleeps, and so gives perf more switches to write.
run vm -- perf record -o switches -a -e sched:sched_switch sleep 1
switches=$(grep -Po '\d+(?= samples)' <<<"$err")
ok "perf does not fill its file with its own task switches ($switches)" \
    test "$switches" -lt 2000

run vm -- sh -ec 'cp /usr/bin/perf profiler; rm perf.data
    ./profiler record -q -c 100003 sh -c "echo reopened >/dev/stdout"'
is "a perf of any name leaves stdout to its workload" "$status $out" "0 reopened"
ok "and writes perf.data" test -s perf.data
vm -- perf record -q -o - -c 10007 true >piped
run vm -- perf script -i - -F comm <piped
like "-o - and -i - use the streams" "$out" '^ *true *$'
run vm -- perf report --stdio -q -F comm < <(cat piped)
like "piped data comes before an older perf.data" "$out" '^ *true *$'

run vm -- sh -ec 'perf record -q -N -a -c 100 --synth no true
    perf record -q -N -b -e instructions:u -c 1009 true
    sysctl -n kernel.perf_event_max_sample_rate'
is "a period shorter than the handler still ends" "$status" 0
ok "Linux lowers its limit for a slow handler" test "$out" -lt 100000

# Linux allows each tick its part of the limit, and then stops the event. A tick
# in which awk mostly waits stops nothing, and adds its samples to the next.
vm -- sh -ec 'sysctl -q kernel.perf_event_max_sample_rate=5000
    perf record -q -N -e instructions:u -c 1009 awk -f sines.awk'
hz=$(sed -n 's/^CONFIG_HZ=//p' "$MODULES/config")
is "a limit that the user sets gives each tick its part" "$(
    "$BRBE_SOURCE/tools/brbe-perf" report -D | awk '
        /PERF_RECORD_SAMPLE/ { samples++ }
        /PERF_RECORD_UNTHROTTLE/ { if (seen++) print samples; samples = 0 }' |
        sort -n | awk '{ counts[NR] = $1 }
            END { print counts[1], counts[int(NR * 3 / 4)] }')" \
    "$((5000 / hz)) $((5000 / hz))"

run vm --host-time -- sysctl -n kernel.perf_cpu_time_max_percent
is "the host's clock does not judge the handler" "$out" 0

run vm -- perf mem record -q -N true
is "perf mem without the memory model draws one line, which names it" \
    "$status $(grep -c . <<<"$err") $(grep -c memory-model=on <<<"$err")" "0 1 1"
run vm -- perf record -q -N -e arm_spe/event_filter=8/ true
like "so does a filter on cache misses" "$err" memory-model=on

run vm --cpu-opts brbe=off -- perf record -b -- true
like "--cpu-opts brbe=off takes BRBE away" "$err" "support branch stack"

tap_done
