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
refuses "a bad EL2 mode" "off, vhe, nvhe or protected" --el2 on
refuses "a negative time-out" "--timeout takes" --timeout -1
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
BRBE_QEMU=$PWD/absent refuses "a missing QEMU" "set BRBE_QEMU"

run vm --dry-run --qemu-opts "-name 'a \$b'" -- touch ran
words=()
eval "words=($out)"
is "--dry-run prints words that a shell reads back" "${words[-1]}" 'a $b'
not_ok "and runs nothing" test -e ran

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

run vm --packages hello -- hello
is "--packages adds a program" "$out" "Hello, world!"
not_ok "and leaves the default root alone" test -e "$ROOT/usr/bin/hello"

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
is "modes complete" "$(completions --el2 n)" nvhe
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
