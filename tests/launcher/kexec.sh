#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# After kexec the launcher carries on, or says at once that it cannot.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

cat >twice <<'SCRIPT'
if [ -z "$BRBE_RESTARTS" ]; then
    flock held sleep 1000 &
    kexec -l /lib/modules/*/vmlinuz --initrd /sys/firmware/initrd --reuse-cmdline
    perf record -a -b -o /tmp/perf.data -- kexec -e
fi
flock -n held echo "$BRBE_RESTARTS" "$(cat)"
perf record -q -b -e instructions:u -c 10000 true
perf script -F brstack | grep -c /P/
exit 9
SCRIPT

restart() {
    run vm --packages kexec-tools "$@"
}

# carries_on NAME: the script ran in the second kernel, and recorded branches.
carries_on() {
    like "$1" "$status $(xargs <<<"$out") $err" \
        '^9 1 [1-9][0-9]* .*the guest has restarted'
}

restart --record -- sh twice
carries_on "the command runs again, with stdin ended and the old locks gone"
[ "${1:-}" = all ] || tap_done

first=$out
run vm "$(grep -o -- '--replay=.*' <<<"$err")"
is "and the whole run replays" "$status $out" "9 $first"
for machine in '--cpus 4 --host-time' '--repeatable --append quiet' '--el2 vhe' \
    '--el2 nvhe --cpus 2' '--firmware /usr/share/AAVMF/AAVMF_CODE.fd'; do
    # shellcheck disable=SC2086 # a list
    restart $machine -- sh twice
    carries_on "with $machine"
done

restart -- sh -c 'kexec -l /lib/modules/*/vmlinuz --reuse-cmdline; kexec -e'
failed_with "a second kernel with no root" 125 'panicked: .*--initrd /sys/firmware/initrd'

mkdir other
echo '#include <unistd.h>
int main(void) { pause(); }' | aarch64-linux-gnu-gcc -static -xc -o other/init -
(cd other && echo init | cpio -o -H newc --quiet >../other.cpio)
for first_kernel in loglevel=7 quiet; do
    restart --append $first_kernel -- \
        sh -c 'kexec -l /lib/modules/*/vmlinuz --initrd other.cpio --append ""; kexec -e'
    failed_with "a silent one with another init, after $first_kernel" 125 \
        "second kernel has not started the launcher's init"
done

tap_done
