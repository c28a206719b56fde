#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# An output file gets a whole result or none, and long work shows its progress.
# shellcheck disable=SC2016 # another shell expands what is in single quotes
# shellcheck disable=SC2317 # checks call these functions
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

export BRBE_QEMU=$BRBE_SOURCE/tests/launcher/slow-qemu
TRACE=("$VM" --timeout 600 --cpus 2 --history=64k --history-out)

is_trace() {
    jq -es '.[0].traceEvents | map(select(.ph == "B")) | length > 0' "$1" >/dev/null
}

# is_untouched NAME
is_untouched() {
    is "$1" "$(ls -A out) $(<out/old)" "old good"
}

mkdir out
echo good >out/old
refuses "a directory is refused at once" "Is a directory" --history-out out
ln -s loop loop
refuses "so is a loop of links" "symbolic links" --history-out loop

echo 1 >refuse
run "${TRACE[@]}" out/old -- true
failed_with "a CPU with no history fails the run" 125 "is left as it was"
run "${TRACE[@]}" out/new -- true
is_untouched "and neither replaces a file nor makes one"
rm refuse

touch busy
for signal in TERM:143 KILL:137; do
    rm -f asked
    "${TRACE[@]}" out/old -- true 2>errors &
    eventually test -e asked || bail_out "no history was asked for"
    kill -"${signal%:*}" $!
    wait $! 2>/dev/null
    is "SIG${signal%:*} ends the wait for a trace" $? "${signal#*:}"
    is_untouched "and leaves only the old file"
done

TERM=xterm SHELL=/bin/bash script -qfec "${TRACE[*]@Q} shown -- printf last" \
    screen >/dev/null &
terminal=$!
"${TRACE[@]}" hidden -- true 2>errors &
ok "a terminal shows the work" eventually grep -saq 'trace of CPU 0: [3-9] s' screen
rm busy
wait "$terminal" $!
like "below the command's last words" "$(<screen)" $'last\r+$'
like "and then erases it" "$(grep -a 'trace of CPU' screen)" $'\r\e\\[K$'
is "a file gets none of that" "$(<errors)" ""

chmod 640 out/old
ln -s out/old link
ln -s out/absent dangling
"${TRACE[@]}" link -- true
ok "a link's target is replaced" is_trace out/old
is "with its mode, and the link stays" "$(stat -c %a out/old) $(readlink link)" \
    "640 out/old"
(umask 027 && "${TRACE[@]}" dangling -- true)
is "a new file follows the umask" "$(stat -c %a out/absent)" 640

echo good >elsewhere
"${TRACE[@]}" planted -- ln -s elsewhere planted
is "a link that the guest plants is not followed" "$(<elsewhere)" good

mkfifo fifo
cat fifo >from-fifo &
"${TRACE[@]}" fifo -- true
wait $!
ok "a FIFO's reader gets the trace" is_trace from-fifo
run "${TRACE[@]}" fifo --timeout 5 -- true
failed_with "a time-out ends the wait for a reader" 125 "was interrupted"

"${TRACE[@]}" /dev/stdout -- echo first >both
ok "/dev/stdout gets it after the command's output" is_trace <(sed 1d both)
is "which is kept" "$(head -n 1 both)" first
exec {nameless}<>deleted
rm deleted
"${TRACE[@]}" "/dev/fd/$nameless" -- true
ok "a file with no name is written in place" is_trace "/dev/fd/$nameless"

run "${TRACE[@]}" /dev/full -- true
failed_with "a full device fails the run" 125 "No space left"
mkdir small
if unshare -rm mount -t tmpfs none small 2>/dev/null; then
    run unshare -rm sh -c 'mount -t tmpfs -o size=8k none small &&
        echo good >small/old; "$@"; echo $? $(ls -A small; cat small/old)' - \
        "${TRACE[@]}" small/old -- true
    is "so does a full disk, which keeps the old file" "$out" "125 old good"
    like "and is named" "$err" "No space left"
else
    skip "a full disk keeps the old file" "no file system can be mounted"
fi

tap_done
