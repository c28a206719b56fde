#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A share keeps the guarantees of docs/shares.md.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

cp "$PROGRAMS/guest-file-calls" .
echo old >edited
vm -- sh -ec 'exec 3>>log; echo guest 1 >&3; cat edited; touch ready
    until [ -e go ]; do sleep 0.1; done
    echo guest 2 >&3; sleep 1.5; cat edited' >seen &
eventually test -e ready
printf 'host %s\n' 1 2 >>log
echo 'new and longer' >edited
touch go
wait
is "appends from both sides are kept" "$(<log)" $'guest 1\nhost 1\nhost 2\nguest 2'
is "a running command sees the host's edit" "$(<seen)" $'old\nnew and longer'

# The guest has run the program, and has the other files open as they change.
mkdir ro
for name in appended rewritten shortened replaced deleted; do
    echo one >ro/$name
done
cp "$ROOT/usr/bin/sleep" ro/program
vm --rodir ro -- sh -c 'cd ro
    exec 3<appended 4<rewritten 5<shortened 6<replaced 7<deleted
    ./program 0
    cat ./*ed >/dev/null; cat <&3 >/dev/null; test -e made
    touch ../holding; until [ -e ../changed ]; do sleep 0.1; done
    for name in appended rewritten shortened replaced deleted made; do
        echo $name: $(tr "\0" 0 <$name)
    done
    echo open: $(tr "\0" 0 <&3); ./program rebuilt' >seen 2>/dev/null &
eventually test -e holding
echo two >>ro/appended
echo two 1<>ro/rewritten
truncate -s 2 ro/shortened
echo two >ro/new && mv ro/new ro/replaced
rm ro/deleted
echo two >ro/made
cp "$ROOT/usr/bin/echo" ro/program
touch changed
wait
for line in 'appended: one two' 'rewritten: two' 'shortened: on' 'replaced: two' \
    deleted: 'made: two' 'open: two' rebuilt; do
    like "--rodir shows a change at once: $line" "$(<seen)" "^$line\$"
done

run vm -- fallocate -l 1M allocated
is "fallocate works" "$status $(stat -c %s allocated)" "0 1048576"
ok "and so does fchmod after unlink" vm -- ./guest-file-calls chmod-unlinked

run vm -- sh -c 'seq 1000 >last-words; echo c >/proc/sysrq-trigger'
ok "a panic loses no write" cmp last-words <(seq 1000)

mkdir many
(cd many && seq 15000 | xargs touch)
run prlimit --nofile=4096 "$VM" --timeout 600 -- sh -c 'ls -l many | wc -l'
is "a tree may have more files than a process may open" "$out$err" 15001

# check_9p CAUSE COMMAND...: COMMAND starts a launcher that cannot use virtiofs.
check_9p() {
    rm -f made
    run "${@:2}" --timeout 600 --rwdir many -- \
        sh -c 'grep ^share0 /proc/mounts >made; grep MemTotal /proc/meminfo'
    is "$1: the share works, on 9p" "$status $(cut -d ' ' -f 3 made)" "0 9p"
    is "and one line says why, and what is not safe" \
        "$(wc -l <<<"$err") $(grep -ce "9p, since.*$1.*overwrite" <<<"$err")" "1 1"
}

check_9p --qemu-opts "$VM" --qemu-opts '-m 512'
like "QEMU's own -m still wins" "$out" ' [345][0-9]{5} kB'
check_9p init_on_alloc "$VM" --cold-boot --append init_on_alloc=0
check_9p ulimit prlimit --fsize=1000000000 "$VM"
BRBE_VIRTIOFSD=absent refuses "a missing virtiofsd" BRBE_VIRTIOFSD
BRBE_VIRTIOFSD=false refuses "one that does not start" "status 1" --cold-boot

mkdir model
cd model || exit
export VM
check_share_model 1 '"$VM" --timeout 900'

tap_done
