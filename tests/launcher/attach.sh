#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The commands that --ssh and --gdb print do what they say.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

mkdir tmp
TMPDIR=$PWD/tmp "$VM" --gdb --timeout 600 -- echo resumed >output 2>offer &
eventually grep -q '^gdb-multiarch ' offer || bail_out "no line for gdb"
attach=$(grep '^gdb-multiarch ' offer)
socket=$(grep -Po "target remote \K[^']+" <<<"$attach")
is "gdb's socket is the user's alone" "$(stat -Lc '%F %a %u' "$socket")" \
    "socket 600 $UID"
is "and has no name that could be left behind" "$(ls -A tmp)" ""
run eval "$attach -batch -ex 'info registers pc' -ex 'help brbe' -ex detach"
like "gdb finds the guest at its first instruction" "$out" '^pc +0x40000000 '
unlike "and has the brbe command" "$err" 'Undefined command|No such file'
wait $!
is "the command runs once gdb lets go" "$? $(<output)" "0 resumed"

port=$(python3 -c 'import socket
print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
vm --cold-boot --ssh "$port" -- sh -c 'until [ -e stop ]; do sleep 0.2; done' \
    2>offer &
brbe_vm=$!
eventually grep -q '^ssh ' offer || bail_out "no line for ssh"
login="$(grep '^ssh ' offer) -o BatchMode=yes"
run eval "$login 'uname -m'"
is "ssh logs in without a question" "$out$err" aarch64
is "it listens on loopback only" \
    "$(awk -v port=":$(printf %04X "$port")$" '$2 ~ port && $4 == "0A" {
        print $2 }' /proc/net/tcp /proc/net/tcp6 | cut -d : -f 1)" 0100007F
is "the keys are the user's alone" "$(stat -c %a "$CACHE/guest/ssh/.")" 700
echo before >edited
eval "$login 'cd ${PWD@Q}; while grep -q before edited; do touch seen; done'" &
eventually test -e seen
echo afterwards >edited
ok "a login sees the host's change" wait $!
run eval "$login -o PubkeyAuthentication=no true"
failed_with "and lets nobody in without the key" 255 "Permission denied"
refuses "a port that is taken" "$port" --ssh "$port"
# On QEMU's user network, 10.0.2.2 is the host's loopback.
run vm --cold-boot --net -- bash -c "head -n 1 </dev/tcp/10.0.2.2/$port"
like "another guest reaches it with --net" "$out" '^SSH-2'
touch stop
wait "$brbe_vm"
is "the command ends the guest" $? 0

tap_done
