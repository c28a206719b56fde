#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A share keeps the guarantees of docs/shares.md.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

cp "$PROGRAMS/guest-file-calls" .
mkdir ro

# One shell in the guest answers line by line, so that no time passes between
# the host's change and the guest's look.
mkfifo commands answers
vm --rodir ro -- bash <commands &>answers &
exec {to_guest}>commands {from_guest}<answers

# in_guest COMMAND: print its output, and then its status.
in_guest() {
    local line

    echo "{ $1; } </dev/null; echo \"@\$?\"" >&"$to_guest"
    while read -r -u "$from_guest" line; do
        echo "${line#@}"
        [[ $line != @* ]] || return 0
    done
}

# gives NAME COMMAND WORD...: in the guest, COMMAND prints WORDs and succeeds.
gives() {
    is "$1" "$(in_guest "$2" | tr '\0\n' '0 ')" "${*:3}${3:+ }0 "
}

for change in 'cp log new; mv new log' 'mv log renamed; touch log' 'rm log'; do
    : >log
    in_guest 'test -e log' >/dev/null
    sh -c "$change"
    in_guest 'echo guest >>log' >/dev/null
    is "an append goes to the file that has the name after: $change" \
        "$(<log)" guest
done

in_guest 'read -r line <log' >/dev/null
echo host >>log
gives "a file that the host has lengthened is read whole" 'echo $(<log)' \
    guest host

in_guest 'exec 3<>log; read -r line <&3' >/dev/null
touch -r log times
printf 'guest\nHOST\n' 1<>log
touch -r times log
gives "an open file shows a change that keeps its size and its time" \
    'read -r line <&3; echo $line' HOST

for name in appended rewritten shortened replaced deleted; do
    echo one >ro/$name
done
cp "$ROOT/usr/bin/sleep" ro/program
in_guest 'cd ro; exec 3<appended 4<rewritten 5<shortened 6<replaced 7<deleted
    ./program 0; cat ./*ed; cat <&3; test -e made' >/dev/null
echo two >>ro/appended
echo two 1<>ro/rewritten
truncate -s 2 ro/shortened
echo two >ro/new && mv ro/new ro/replaced
rm ro/deleted
echo two >ro/made
for line in 'appended one two' 'rewritten two' 'shortened on' 'replaced two' \
    'made two'; do
    gives "--rodir shows a change at once: $line" \
        "echo ${line%% *} \$(cat ${line%% *})" "$line"
done
gives "also to those who hold the files open" 'cat <&3; cat <&6; cat <&7' \
    two one one
gives "and a deleted file is gone" 'test ! -e deleted'

in_guest './program 600 & until [ /proc/$!/exe -ef program ]; do :; done' >/dev/null
cp --remove-destination "$ROOT/usr/bin/echo" ro/program
gives "a program is rebuilt while the old one runs" './program new; kill -0 $!' new
cp "$ROOT/usr/bin/basename" ro/program
gives "and is overwritten in place" './program a/b; cd ..' b

seq 10000 >numbers
gives "O_DIRECT reads and writes" \
    'dd if=numbers of=copy iflag=direct oflag=direct bs=4K status=none'
ok "the right bytes" cmp numbers copy
gives "code that is read over code is the code that runs" \
    './guest-file-calls run-code-read'
gives "O_TMPFILE works" './guest-file-calls name-tmpfile; cat named; echo' temporary
gives "so do extended attributes" './guest-file-calls use-xattrs'
gives "fchmod after unlink" './guest-file-calls chmod-unlinked'
gives "and fallocate" 'fallocate -l 1M allocated; stat -c %s allocated' 1048576

exec {lock}>lock
flock "$lock"
gives "the host's flock holds in the guest" '! flock -n lock true'
gives "a signal ends the wait for it" '! flock -w 0.2 lock true'
gives "and so does a kill" 'timeout 0.2 flock lock true; echo $?' 124
in_guest 'flock lock touch got-lock & sleep 0.5' >/dev/null
not_ok "the guest waits for it" test -e got-lock
exec {lock}>&-
gives "and then gets it" 'wait $!; test -e got-lock'
gives "a POSIX lock names its holder, and a signal ends the wait" \
    './guest-file-calls interrupt-lock'

# The host appends short lines all the while.
until [ -e appended ]; do echo short >>mixed; done &
gives "long appends succeed" 'head -c 4000000 /dev/zero | tr "\0" x >/tmp/long
    for i in $(seq 10); do dd if=/tmp/long bs=4M status=none >>mixed; done'
touch appended
wait $!
is "and each is whole" "$(awk '/^x/ { sub(/short$/, ""); total += length
    if (length % 4000000) torn++ } END { print total, torn + 0 }' mixed)" \
    "40000000 0"

if [ "$(id -u)" = 0 ] && chown 1234 numbers; then
    gives "as root, owners pass through" 'mkdir -m 777 open; stat -c %u numbers
        setpriv --reuid 7 --regid 8 --clear-groups touch open/made' 1234
    is "and a guest's user owns what it makes" "$(stat -c %u:%g open/made)" 7:8
else
    skip "as root, owners pass through" "this user cannot give files away"
fi

echo exit >&"$to_guest"
wait

(umask 077 && vm -- sh -c 'touch private; mkdir private.d; umask 0; touch public')
is "the guest starts with the host's umask, and can change it" \
    "$(stat -c %a private private.d public | xargs)" "600 700 666"

run vm -- sh -c 'seq 1000 >last-words; echo c >/proc/sysrq-trigger'
ok "a panic loses no write" cmp last-words <(seq 1000)

# host_syncs OPTION...: the calls with which the run makes the host's disk work.
host_syncs() {
    strace --seccomp-bpf -f -qq -y -e trace=fsync,fdatasync,syncfs -e signal=none \
        -o syncs "$VM" --timeout 600 "$@" &&
        sed -n "s|^[0-9]* *\([a-z]*\)([0-9]*<$PWD\(.*\)>.*|\1\2|p" syncs | xargs
}

for clock in --cpus=1 --repeatable; do
    is "$clock: fsync and sync reach the host's disk" \
        "$(host_syncs $clock -- sh -c 'echo >synced; sync synced; sync -d synced
            sync')" "fsync/synced fdatasync/synced syncfs"
done
is "a run that asks for neither waits for neither" \
    "$(host_syncs -- sh -c 'echo >synced' && echo ran)" $'\nran'

mkdir many
(cd many && seq 3000 | xargs touch)
run prlimit --nofile=256 "$VM" --timeout 600 -- sh -c 'ls -l many | wc -l'
is "a tree may have more files than a process may open" "$out$err" 3001
run prlimit --nofile=256 "$VM" --timeout 600 -- bash -c \
    '(for name in many/*; do exec {fd}<"$name" || break; done); ls many/1'
is "opening too many at once is an error for the guest alone" "$status $out" \
    "0 many/1"
like "which is named" "$err" "Too many open files in system"

run vm --qemu-opts '-smp 2,sockets=2 -object memory-backend-ram,id=a,size=1G
    -object memory-backend-ram,id=b,size=1G
    -numa node,memdev=a,cpus=0 -numa node,memdev=b,cpus=1' -- \
    sh -c 'cat /sys/devices/system/node/online >nodes'
is "a share works with -numa" "$status$err $(<nodes)" "0 0-1"
run vm --qemu-opts '-m 512' -- grep MemTotal /proc/meminfo
like "QEMU's own -m still wins" "$out$err" '^MemTotal: *[345][0-9]{5} kB$'
run prlimit --fsize=100000000 "$VM" --timeout 600 -- truncate -s 1G large
failed_with "the host's limit on a file's size is the guest's" 1 "File too large"

mkdir model
cd model || exit
# As in a container
[ "$(id -u)" != 0 ] ||
    as_user=(setpriv --bounding-set '-mknod,-sys_admin,-dac_read_search')
check_share_model 1 "$VM" --timeout 900

tap_done
