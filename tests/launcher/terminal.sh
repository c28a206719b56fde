#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# An interactive shell, driven through a pseudo-terminal.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# shown REGEX: wait until the screen matches REGEX.
shown() {
    eventually grep -Eaq -- "$1" screen
}

type_keys() {
    printf '%b' "$1" >&"$keyboard"
}

# start COMMAND: run the launcher on a terminal, noting its modes before and after.
start() {
    rm -f keys screen
    mkfifo keys
    VM=$VM SHELL=/bin/bash script -qfec "tty >device; stty rows 31 cols 97
        stty -g >before; \"\$VM\" --timeout 300 $1; echo \$? >status
        stty -g >after" screen <keys >/dev/null &
    exec {keyboard}>keys
    eventually test -s screen
}

finish() {
    wait $!
    exec {keyboard}>&-
}

start ''
ok "a prompt appears" shown '# $'
type_keys 'echo size=$(stty size)\r'
ok "the terminal has our size" shown 'size=31 97'
stty -F "$(<device)" rows 40 cols 120
type_keys 'until [ "$(stty size)" = "40 120" ]; do :; done; echo resized=$?\r'
ok "and follows it" shown 'resized=0'

type_keys 'sh -c "echo sleeping=$?; exec sleep 600"\r'
shown sleeping=0
type_keys '\x1a'
ok "Ctrl-Z stops a job" shown 'Stopped.*sleep 600'
type_keys 'kill -KILL %1; sh -c "echo again=$?; exec sleep 600"\r'
shown again=0
type_keys '\x03'
ok "Ctrl-C is echoed" shown '\^C'
type_keys 'echo interrupted=$?\r'
ok "and interrupts the job, not the launcher" shown interrupted=130
type_keys 'exit 9\r'
finish
is "the shell's status is ours" "$(<status)" 9
ok "the terminal is restored" cmp before after

start '-- sh -c "echo apart >&2; echo c >/proc/sysrq-trigger" 2>errors'
finish
ok "and after a panic" cmp before after
is "a redirected stderr stays apart" "$(head -n 1 errors)" apart

start '-- sh -c "stty raw; echo waiting=\$?; sleep 600"'
shown waiting=0
type_keys '\x1d\x1d\x1d'
finish
is "Ctrl-] three times ends the guest" "$(<status)" 129
ok "and restores the terminal" cmp before after

tap_done
