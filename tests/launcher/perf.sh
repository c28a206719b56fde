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
    sysctl kernel.perf_user_access kernel.perf_event_max_sample_rate' \
    2>errors | cat >settings
err=$(<errors)
ok "perf record leaves perf.data on the host" test -s perf.data
like "the guest reads branch stacks from it" "$(<in-guest)" '0x.*/0x.*/[PM]/'
like "EL0 may read counters" "$(<settings)" 'perf_user_access = 1$'
like "the sampling rate has not been lowered" "$(<settings)" \
    'max_sample_rate = 100000$'

"$BRBE_SOURCE/tools/brbe-perf" script -F brstack >on-host
ok "the host's perf reads the same records" cmp in-guest on-host
run "$BRBE_SOURCE/tools/brbe-perf" script -F brstacksym
like "and finds the symbols of the guest's libraries" "$out" 'sin[a-z0-9]*\+0x'

run vm -- perf report --stdio --sort symbol_from --dsos libm.so.6
is "a report that disassembles has what it needs" "$status:$err" 0:

run vm -- sh -ec 'cp /usr/bin/perf profiler; rm perf.data
    ./profiler record -q -c 100003 sh -c "echo reopened >/dev/stdout"'
is "a perf of any name leaves stdout to its workload" "$status $out" "0 reopened"
ok "and writes perf.data" test -s perf.data
vm -- perf record -q -o - -c 10007 true >piped
run vm -- perf script -i - -F comm <piped
like "-o - and -i - use the streams" "$out" '^ *true *$'
run vm -- perf report --stdio -q -F comm < <(cat piped)
like "piped data comes before an older perf.data" "$out" '^ *true *$'

run vm -- sh -ec 'cd /proc/sys/kernel; ! echo 5000 >perf_event_max_sample_rate
    echo 25 >perf_cpu_time_max_percent
    echo 5000 >perf_event_max_sample_rate; cat perf_event_max_sample_rate'
is "the sampling limit can be set as the manual says" "$status $out" "0 5000"

run vm --cpu-opts brbe=off -- perf record -b -- true
like "--cpu-opts brbe=off takes BRBE away" "$err" "support branch stack"

tap_done
