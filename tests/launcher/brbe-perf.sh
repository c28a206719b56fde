#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Every subcommand of brbe-perf sees the guest's files, and never the host's.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

perf=$BRBE_SOURCE/tools/brbe-perf
source=$BRBE_SOURCE/tests/launcher/programs/work.c
# Only an arm64 kernel has these symbols.
arm64_symbol='\b(do_)?el0_svc'

build_id() {
    readelf -n "$1" | sed -n 's/.*Build ID: //p'
}

"${GUEST_PREFIX}gcc" -g -fpie -pie -o work "$source"
cp work replaced
vm -- sh -ec 'record="perf record -q -N -d -e instructions -c 10007"
    $record ./work
    $record -o - ./work >piped.data
    $record -B --no-buildid-mmap -o no-ids.data \
        sh -c "./replaced; /usr/bin/ls -lR /etc >/dev/null"' ||
    bail_out "the guest recorded nothing"

for command in report '--no-pager report' '--debug verbose=0 -p report' \
    'mem report -D' 'report -i piped.data' 'diff perf.data perf.data' \
    'data convert --force --to-json /dev/stdout' 'annotate --stdio -s el0_svc'; do
    # shellcheck disable=SC2086 # several words
    like "$command names the guest's kernel" "$("$perf" $command 2>&1 | cat)" \
        "$arm64_symbol"
done
for command in report script; do
    like "$command does with data on a pipe" \
        "$("$perf" $command < <(cat piped.data))" "$arm64_symbol"
done

run "$perf" script -i "/usr/lib/../..$PWD/perf.data"
like "a file that the user names may lie in the host's /usr/lib" "$out" "$arm64_symbol"

# Without build IDs, perf takes whatever lies at a path.
"$perf" data convert -i no-ids.data --to-json no-ids.json 2>/dev/null
is "an unknown kernel has no names, and the programs have theirs" \
    "$(jq -c '[.samples[].callchain[0] | select(.symbol) | .dso] | unique |
        map(select(test("kernel|replaced")))' no-ids.json)" '["replaced"]'
"$perf" inject -b -i no-ids.data -o injected.data
is "a program at the same path on both sides is the guest's" \
    "$("$perf" buildid-list -i injected.data | sed -n 's| /usr/bin/ls$||p')" \
    "$(build_id "$ROOT/usr/bin/ls")"
if [ -n "$GUEST_PREFIX" ]; then
    gcc -g -fpie -pie -o replaced "$source"
    "$perf" inject -b -i no-ids.data -o injected.data
    unlike "a program for the host is never taken, wherever it lies" \
        "$("$perf" buildid-list -i injected.data)" "$(build_id replaced)"
else
    skip "a program for the host is never taken" "the host is arm64"
fi

run "$perf" report --stdio -s srcline --dsos work
like "a PIE has source lines" "$out" \
    "% +work\\.c:$(sed -n '/the hot line/=' "$source")\$"
run "$perf" report --stdio -s type --dsos work
is "sorting by type finds a disassembler" "$status:$err" 0:
CROSS_COMPILE=/usr/bin/ run "$perf" annotate --stdio -s main
like "so does annotate, whatever CROSS_COMPILE is" "$out" '\bb\.le\b'
run "$perf" annotate --stdio -i no-ids.data -d libc.so.6
like "and it gets the guest's library" "$out" '\bldp\b'

cp perf.data before
for command in 'record true' '--no-pager record true' 'stat true' top list \
    'stat record true' 'mem -t load record true' 'c2c record true' archive \
    'sched record true' 'script record true' 'kvm stat true' 'kallsyms schedule' \
    'buildid-list -k' 'buildid-cache -l' 'probe -F' 'trace true'; do
    # shellcheck disable=SC2086 # several words
    run timeout 60 "$perf" $command
    failed_with "$command is refused" 1 'about the host; run it in the guest'
done
ok "and perf.data is as it was" cmp before perf.data

tap_done
