#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Options are checked before anything boots, and reach the guest.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

refuses "an unknown option" "--frobnicate" --frobnicate
refuses "no CPUs" "--cpus takes a number" --cpus 0
refuses "a list for --cpus" "--cpus takes a number" --cpus 2,sockets=2
refuses "a bad size" "--memory takes a size" --memory 1G,slots=2
refuses "a bad EL2 mode" "off, vhe, nvhe, protected or nested" --el2 on
refuses "a negative time-out" "--timeout takes" --timeout -1
for size in 0 -1G 1,5G G 2X 1G2G nan inf 1k; do
    refuses "--memory $size" "--memory takes a size.*'$size'" --memory="$size"
done
for time in '' s 1m30 1s1m 5y nan 50d; do
    refuses "--timeout '$time'" "--timeout takes a time" --timeout="$time"
done
refuses "a variable with no name" "--env takes" --env =1
refuses "a port that is too high" "--ssh takes" --ssh 65536
refuses "a missing directory" "--rwdir: cannot read 'absent'" --rwdir absent
refuses "a file for a directory" "not a directory" --rodir "$KERNEL"
refuses "missing firmware" "--firmware: cannot read" --firmware absent
refuses "--root with --packages" "cannot go with" --root . --packages gdb
refuses "an option for a package" "not the name of" --packages=-oDebug
refuses "an unknown package" "cannot supply.* no-such-package" \
    --packages no-such-package
refuses "an unclosed quote" "--qemu-opts" --qemu-opts "-name 'x"
refuses "too many kernel parameters" "too long" --append "$(printf '%03000d' 0)"
refuses "QEMU's own objection is shown" "no-such-property" \
    --cpu-opts no-such-property=on
for setting in spe +spe -spe =on; do
    refuses "--cpu-opts $setting, which QEMU would refuse" "NAME=VALUE" \
        --cpu-opts="$setting"
done
refuses "a pipe for a root" "--root: .* not a pipe" --root <(:)
refuses "a pipe that stays empty" "--kernel: nothing came" --kernel <(:)
BRBE_QEMU=$PWD/absent refuses "a missing QEMU" "set BRBE_QEMU"

run vm --dry-run --qemu-opts "-name 'a \$b'" -- touch ran
words=()
eval "words=($out)"
is "--dry-run prints words that a shell reads back" "${words[-1]}" 'a $b'
not_ok "and runs nothing" test -e ran

# means OPTION WORDS: QEMU's command line holds WORDS.
means() {
    run vm --dry-run "$1"
    like "$1" "$out" " $2( |'|$)"
}

for size in 2048 2g 2GB 2GiB '2 GB' 2048MiB 2097152k $'2G\r'; do
    means --memory="$size" '-m 2048M'
done
means --memory=1.5G '-m 1536M'
means --el2=NVHE kvm-arm.mode=nvhe
means --cpu-opts='sme=off, brbe-records=8,' \
    '-cpu max,brbe=on,[^ ]*,sme=off,brbe-records=8'

# Without --host-time, the order of the CPUs always takes a seed.
while read -r seeds properties; do
    run vm --dry-run --host-time --cpu-opts "$properties"
    is "$properties is seeded $seeds time(s)" \
        "$status $(grep -c ' -seed ' <<<"$out")" "0 $seeds"
done <<'CASES'
1 profile-sync=late,profile-sync=random
0 profile-sync=random,profile-sync=late
1 profile-unknown=random
0 profile-unknown=random,profile-unknown=ones
1 pmu-skid=0x10
1 pmu-skid=0.5k
0 pmu-skid=8,pmu-skid=0
0 pmu-skid=0x0
CASES

mkdir home
ln -s "$KERNEL" home/linux
BRBE_CACHE=$CACHE HOME=$PWD/home means --kernel=\~/linux "-kernel '?.*/vmlinuz"
for time in 0.06 60ms '.06 s' 0.001m 0m0.06s; do
    run "$VM" --timeout "$time" -- sleep 600
    failed_with "--timeout $time" 124 'after 0.06 seconds'
done

odd=$'a b,=\n$c\xff'
FROM_HOST=$odd run vm --env FROM_HOST --env "GIVEN=$odd" --env EMPTY= \
    --env ABSENT --env HOME=/tmp -- \
    sh -c 'printf %s/ "$FROM_HOST" "$GIVEN" "${EMPTY-no}" "${ABSENT-no}" "$HOME"'
is "--env" "$out" "$odd/$odd//no//tmp/"

cpuid() {
    vm "$@" -- sh -c 'echo "${PERF_CPUID-none}"'
}
is "the memory model makes perf take the CPU for a Neoverse V2" \
    "$(cpuid --cpu-opts memory-model=on)" 0x00000000410fd4f0
is "unless --env says otherwise" \
    "$(cpuid --cpu-opts memory-model=on --env PERF_CPUID=1)" 1
is "or it is turned off again" \
    "$(cpuid --cpu-opts memory-model=on,memory-model=off)" none

run vm --cpus 3 --memory 768 --el2 protected --el3 --append 'one=1 two' \
    --append 'three="a,b c"' --verbose -- \
    sh -c 'nproc; grep MemTotal /proc/meminfo; cat /proc/cmdline
           ls /sys/firmware/devicetree/base /sys/class/net /dev/kvm'
like "--cpus" "$out" '^3$'
like "--memory" "$out" 'MemTotal: +[67][0-9]{5} kB'
like "--append" "$out" ' one=1 two three="a,b c"$'
like "--el2 gives KVM" "$out" '^/dev/kvm$'
like "--el3 gives secure memory" "$out" '^secram@'
like "--verbose shows the console" "$err" 'Protected (nVHE|hVHE) mode initialized'
unlike "but not on stdout" "$out" 'Booting Linux'
unlike "there is no network by default" "$out" '^eth'

# The ssh server of attach.sh shows that packets pass.
run vm --cold-boot --el2 Nested --net -- sh -c 'dmesg | grep "mode initialized"
    cat /sys/class/net/eth0/operstate /etc/resolv.conf; pgrep sshd'
like "--el2 nested" "$out" 'VHE\+NV2 mode'
like "--net brings eth0 up" "$out" '^(up|unknown)$'
like "with a name server" "$out" '^nameserver '
is "and no ssh server" "$status" 1

run vm --packages hello -- hello
is "--packages adds a program" "$out" "Hello, world!"
not_ok "and leaves the default root alone" test -e "$ROOT/usr/bin/hello"

use_private_cache "$SCRATCH/cache"
for kind in kernel firmware; do
    run vm --dry-run --$kind <(cat "$KERNEL")
    ok "--$kind takes a pipe" cmp "$KERNEL" "$(grep -o "$PWD/cache/piped/\w*" <<<"$out")"
done

# shellcheck source=tools/brbe-vm/completion.bash
. "$BRBE_SOURCE/tools/brbe-vm/completion.bash"
completions() {
    COMP_WORDS=("$VM" "$@")
    COMP_CWORD=$#
    _brbe_vm "$VM" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
mkdir directory
touch dish
is "options complete" "$(completions --cp)" "--cpus --cpu-opts"
is "a number does not" "$(completions --runs '')" ""
is "modes complete" "$(completions --el2 n)" "nvhe nested"
is "directories complete" "$(completions --rodir di)" directory
is "files complete in the command" "$(completions -- cat dis)" dish

manual=$(sed 's/\\-/-/g' "$BRBE_SOURCE/tools/brbe-vm/brbe-vm.1")
guide=$(<"$BRBE_SOURCE/docs/launcher.md")
undocumented=
for option in $(completions --); do
    [[ $manual == *"$option"* && $guide == *"$option"* ]] ||
        undocumented+=" $option"
done
is "every option is in the manual page and the guide" "$undocumented" ""

tap_done
