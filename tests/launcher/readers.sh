#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A reader that is slow loses nothing, and one that stalls holds nothing up.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# Its trap writes to the stalled stream as well.
flood='trap "echo more; echo ended >log; exit" TERM; yes & sleep 2; touch full; wait'
mkfifo stalled
exec {never_read}<>stalled

"$VM" -- sh -c "$flood" >stalled 2>&1 &
eventually test -e full
kill -TERM $!
wait $!
is "SIGTERM reaches a command whose reader has stalled" "$? $(<log)" "143 ended"

rm log
"$VM" --timeout 20 -- sh -c "$flood" >stalled 2>errors
is "and so does a time-out" "$? $(<log)" "124 ended"
like "which is reported" "$(<errors)" "timed out after 20 seconds"

"$VM" --timeout 20 -- echo unread >stalled 2>errors
status=$? err=$(<errors)
failed_with "output that was never read is no success" 124 "output was read"
exec {never_read}>&-

vm -- sh -c 'seq 30000; touch written' |
    { eventually test -e written; sleep 5; cat; } >late
ok "a late reader gets everything" cmp late <(seq 30000)

vm -- sh -c 'seq 30000; touch crashing; echo c >/proc/sysrq-trigger' 2>errors |
    { eventually test -e crashing; sleep 5; cat; } >late
ok "also from a guest that crashed" cmp late <(seq 30000)

tap_done
