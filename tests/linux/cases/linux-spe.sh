# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Linux's own tests of SPE. They give perf one second to start, so they need a
# guest's time that is independent of the host's load.

prepare() {
    local built

    built=$("$HERE/guest-perf") &&
        cp "$built"/{perf,shell/test_arm_spe{,_fork}.sh} .
}

in_guest() {
    # The guest's time goes on while it waits for a shared file.
    install -D -t /tmp/spe perf test_arm_spe_fork.sh "$(command -v dd)"
    PATH=/tmp/spe:$PATH
    perf record -e arm_spe// -o /dev/null -- dd if=/dev/zero of=/dev/null count=1
    ./test_arm_spe.sh | tee results
    # The fork test wants perf woken within a second. Root's 4 MiB buffer takes
    # longer to fill at an emulator's pace; another user's 128 KiB one does not.
    echo 1 >/proc/sys/kernel/perf_event_paranoid
    env -C /tmp setpriv --reuid 65534 --regid 65534 --clear-groups \
        test_arm_spe_fork.sh | tee fork-results
}

on_host() {
    is "test_arm_spe.sh passes 3 of 3" "$(grep -c ': PASS$' results)" 3
    like "test_arm_spe_fork.sh passes" "$(<fork-results)" 'hang test: PASS'
}
