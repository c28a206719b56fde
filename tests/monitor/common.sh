# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Runs a bare-metal guest, and talks to its monitor.
# shellcheck disable=SC2034 # the tests read $out
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

GUESTS=$BRBE_BUILD/tests/monitor
BOARD=(-M "virt,gic-version=3" -nodefaults -display none -semihosting
    -serial file:serial)

# qmp COMMAND [ARGUMENTS]: set $reply to the answer's JSON.
qmp() {
    echo "{\"execute\": \"$1\", \"arguments\": ${2:-{\}}}" >&"${VM[1]}"
    while read -r -t 60 reply <&"${VM[0]}"; do
        [[ $reply != '{"return"'* && $reply != '{"error"'* ]] || return 0
    done
    bail_out "no answer to $1: $(<stderr)"
}

# hmp COMMAND: set $out to what the monitor prints.
hmp() {
    qmp human-monitor-command "{\"command-line\": \"$1\"}"
    out=$(jq -j .return <<<"$reply" | tr -d '\r')
}

# query FILTER: set $out to what jq makes of CPU 0's x-query-brbe.
query() {
    qmp x-query-brbe
    out=$(jq -rcS ".return[0] | $1" <<<"$reply")
}

# start_vm OPTION...: start QEMU with QMP on the coprocess VM.
start_vm() {
    rm -f serial
    coproc VM {
        exec timeout 240 "$QEMU" "${BOARD[@]}" -qmp stdio "$@" 2>stderr
    }
    vm_pid=$!
    qmp qmp_capabilities
}

stop_vm() {
    echo '{"execute": "quit"}' >&"${VM[1]}"
    wait "$vm_pid"
}

# show_scene WORDS [OPTION...]: run scenes.c with WORDS in -append, and wait
# until the guest has reached that scene.
show_scene() {
    local deadline=$((SECONDS + 60))

    start_vm -cpu max,brbe=on -kernel "$GUESTS/scenes.elf" -append "$@"
    until [ -s serial ]; do
        ((SECONDS < deadline)) || bail_out "the guest never reached '$1'"
        sleep 0.02
    done
}

address_of() {
    aarch64-linux-gnu-nm -t d "$1.elf" | awk -v name="$2" '$3 == name { print $1 + 0 }'
}

# await COMMAND FILTER [ARGUMENTS]: repeat a QMP command until jq's FILTER is
# true of the reply.
await() {
    local deadline=$((SECONDS + 100))

    until qmp "$1" "${3:-}" && jq -e ".return | $2" <<<"$reply" >/dev/null; do
        ((SECONDS < deadline)) || bail_out "never saw $2: $reply"
        sleep 0.05
    done
}

await_last_call() {
    await x-query-exception-registers "all(.lr == $(address_of "$1" last_call) + 4)"
}

# migrates SOURCE-QEMU SOURCE-CPU TARGET-QEMU TARGET-CPU: save a guest and load
# it again. Leaves the target running.
migrates() {
    QEMU=$1 start_vm -cpu "$2" -kernel wander-spin.elf
    qmp migrate '{"uri": "file:state"}'
    await query-migrate '.status == "completed"'
    stop_vm
    QEMU=$3 start_vm -cpu "$4" -kernel wander-spin.elf -incoming file:state
    await query-status .running
}
