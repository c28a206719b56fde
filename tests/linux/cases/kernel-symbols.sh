# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The kernel's branches are shown by symbol. Later cases see the symbols too.

in_guest() {
    umount /proc/kallsyms
    record perf.data -j any_call,k -c 200003 -- svc-loop
    perf script -i perf.data -F brstacksym | tr -s ' ' '\n' | sort -u >branches
}

on_host() {
    like "a system call's branches are named" "$(<branches)" \
        '^invoke_syscall[^/]*/__arm64_sys_getppid\+0x0/.*/IND_CALL/'
}
