#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --dump's core, as readelf and drgn read it with no debugging information.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

DRGN=$("$BRBE_SOURCE/tools/brbe-guest" host-drgn) || bail_out "no drgn"
# The guest writes down where Linux keeps the machine's name.
PANIC='hostname marker-$$; hostname >name; grep -w init_uts_ns /proc/kallsyms >symbol
    grep -w vmcoreinfo_data /proc/kallsyms >>symbol; echo c >/proc/sysrq-trigger'

# The name lies in the image, and VMCOREINFO's text in the linear map.
cat >read.py <<'SCRIPT'
names = dict((l.split()[2], int(l.split()[0], 16)) for l in open("symbol"))
print(prog.read(names["init_uts_ns"], 200).split(b"Linux")[1].strip(b"\0").split(b"\0")[0].decode())
print(prog.read(prog.read_word(names["vmcoreinfo_data"]), 60).split(b"\n")[0].decode())
SCRIPT

# holds_the_crash NAME CORE
holds_the_crash() {
    is "$1" "$("$DRGN" -q --no-default-symbols -c "$2" read.py 2>&1 | xargs)" \
        "$(<name) OSRELEASE=${MODULES##*/}"
}

run vm --cpus 3 --dump 'a core' -- sh -c "$PANIC"
failed_with "a panic still fails the run" 125 'panicked: sysrq'
like "the command that opens the core is printed" "$err" \
    "host-drgn\)\" -c 'a core' -s .*(vmlinux|brbe-guest debug)"
holds_the_crash "drgn reads the kernel's data" 'a core'
notes=$(readelf -n 'a core')
is "each CPU has its registers, and there is one VMCOREINFO" \
    "$(grep -c NT_PRSTATUS <<<"$notes") $(grep -c VMCOREINFO <<<"$notes")" "3 1"
like "crash is told that the dump is QEMU's" "$notes" '^ +QEMU '
ok "the core has all 2 GiB" test "$(stat -c %s 'a core')" -gt $((2 << 30))
ok "but takes room only for what was used" test "$(du -m 'a core' | cut -f 1)" -lt 500

run vm --record -- sh -c "$PANIC"
run vm "$(grep -o -- '--replay=.*' <<<"$err")" --dump replayed
holds_the_crash "a replay gives a core that nobody had asked for" replayed

echo old >kept
run vm --dump kept -- sh -c 'exit 3'
is "a command's own failure writes none" "$status $err $(<kept)" "3  old"
run vm --dump kept --timeout 8 -- sleep 1000
failed_with "a time-out writes one" 124 'the core is written\. Open'
run vm --dump early --append 'rdinit=/absent' -- true
failed_with "so does a boot that panics" 125 'the core is written\. Open'
refuses "a directory that does not exist" "dump: cannot write 'absent/core'" \
    --dump absent/core

tap_done
