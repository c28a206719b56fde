#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A module for Debian's kernel is built, stopped in gdb, and read in drgn.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"
# shellcheck source=tools/lib/common.sh
. "$BRBE_SOURCE/tools/lib/common.sh"
# shellcheck source=tests/lib/cache.sh
. "$BRBE_SOURCE/tests/lib/cache.sh"

use_debug_cache

step build
like "the module runs" "$out" 'ledger: food has 145$'
step debug
brbe-guest host-drgn >/dev/null

debug_session
like "gdb stops in the module, with its arguments" "$out" \
    '^#0 +pay \(name=.*"rent", amount=.*50\) at ledger\.c:'
like "the stack goes on through the kernel's source" "$out" \
    'in load_module .* at kernel/module/main\.c:[0-9]+'
like "the module's data has its types" "$out" '"rent", balance = 700\}'
like "and so has the kernel's" "$out" '= "swapper/0'

step crash
like "the run fails" "$out" '^status 125$'
like "the report has the kernel's lines" "$err" ' at drivers/firmware/psci/psci\.c:[0-9]+'
block drgn >script.py
run eval "$(grep host-drgn <<<"$err") script.py"
is "drgn has all the symbols that it wants" "$status $err" "0 "
like "it finds the task" "$out" "^b'insmod' crashed; its parent is b'init'"
like "its stack starts at the faulty line" "$out" \
    "^#0 +pay \(.*ledger\.c:$(grep -n 'balance += ' ledger/ledger.c | cut -d : -f 1)\b"
like "the parameter is there" "$out" "^payee: b'tax'"
like "and the structure, as the first payment left it" "$out" '\.balance = \(long\)750,'
like "a sleeping task has its stack too" "$out" '^#[0-9]+ +do_sys_poll '

run brbe-vm --coverage-out ran.info -- modprobe dummy numdummies=1 </dev/null
for file in drivers/net/dummy.c kernel/module/main.c; do
    ok "coverage leads to the source of $file" \
        test -f "$(sed -n "s|^SF:\(.*/$file\)$|\1|p" ran.info)"
done

recipe_done
