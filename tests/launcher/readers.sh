#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A slow reader loses nothing, and one that stalls cannot keep a run from ending.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# The command's trap writes to the stalled stream as well.
flood='trap "echo more; echo ended >log; exit" TERM; touch flooding; yes & wait'
mkfifo stalled
exec {never_read}<>stalled

for clock in --cpus=1 --host-time; do
    "$VM" $clock -- sh -c "$flood" >stalled 2>&1 &
    # The guest cannot say when its write blocks, since that may stop it all.
    eventually test -e flooding && sleep 3
    kill -TERM $!
    wait $!
    is "SIGTERM reaches a command whose reader has stalled, with $clock" \
        "$? $(<log)" "143 ended"
    rm flooding log
done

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
