#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# gdb stops in modules, by breakpoints that were set before the boot.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

"$VM" --gdb --timeout 600 -- sh -c 'for round in 1 2; do
        modprobe dummy numdummies=1; grep -w dummy_setup /proc/kallsyms
        modprobe veth; rmmod dummy; modprobe ifb
    done' >addresses 2>offer &
eventually grep -q '^gdb-multiarch ' offer || bail_out "no line for gdb"
cat >session <<'SCRIPT'
break dummy_init_module
hbreak dummy_setup
continue
continue
info address dummy_setup
continue
continue
info address dummy_setup
info symbol ifb_setup
continue
SCRIPT
run eval "$(grep '^gdb-multiarch ' offer) -nx -batch -x session"
wait $!
is "the guest finishes" $? 0
is "gdb stops in init code and in other code, at each load" \
    "$(grep -Po '^Breakpoint \d, .*?\K(init_module|dummy_setup)' <<<"$out" | xargs)" \
    "init_module dummy_setup init_module dummy_setup"
is "where the kernel itself says that the function is" \
    "$(grep -Po '^Symbol "dummy_setup" .*0x\K[0-9a-f]{16}' <<<"$out" | xargs)" \
    "$(cut -d ' ' -f 1 addresses | xargs)"
like "other modules keep their symbols meanwhile" "$out" '^ifb_setup in section .text'

tap_done
