#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The command's arguments, streams and exit status are the launcher's.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

run vm -- sh -c 'echo to stdout; echo to stderr >&2; exit 42'
is "stdout is the command's alone" "$out" "to stdout"
is "stderr is the command's alone" "$err" "to stderr"
is "the exit status is the command's" "$status" 42

run vm -- sh -c 'id -u; uname -m; pwd; kill -USR1 $$'
is "it runs as root on arm64, here" "$out" $'0\naarch64\n'"$(pwd -P)"
is "death by a signal is 128 plus its number" "$status" 138

run vm -- no-such-program
failed_with "a missing command is 127" 127 "cannot run 'no-such-program'"
run vm -- /etc/passwd
failed_with "one that cannot be run is 126" 126 "Permission denied"

words=('a b' '' "it's" '"x",y' '$HOME' '*' $'two\nlines' $'\xff' -- --help
    "$(printf '%0100000d' 1)")
vm -- printf '%s\0' "${words[@]}" >got
ok "arguments pass unchanged" cmp got <(printf '%s\0' "${words[@]}")

head -c 3000000 /dev/urandom >data
vm -- tee /dev/stderr <data >copy 2>second-copy
ok "binary data passes from stdin to stdout" cmp data copy
ok "and to stderr" cmp data second-copy

run vm -- sh -c 'cat /dev/stdin >/dev/stdout' <<<"by name"
is "/dev/stdin and /dev/stdout can be opened" "$out" "by name"

# The script is in a file, so that the command line names none of these paths.
cat >reopen <<'SCRIPT'
for i in $(seq 0 6 1199); do
    echo $((i + 1))
    echo $((i + 2)) >/dev/stdout
    echo $((i + 3)) >>/dev/stdout
    echo $((i + 4)) >/dev/fd/1
    echo $((i + 5)) >/proc/self/fd/1
    echo $((i + 6)) >/proc/$$/fd/1
done
read -r line </dev/stdin && echo "$line" >/dev/stderr
read -r line && echo "$line" >>/proc/self/fd/2
cat /proc/self/fd/0 >/dev/fd/2
sleep 1
cat /dev/stdin && ! test -t 0 -o -t 1 -o -t 2
SCRIPT
run vm --cpus 2 -- bash reopen < <(seq 4)
is "a script can reopen stdout, and its order is kept" "$out" "$(seq 1200)"
is "stdin too, even after its end, and stderr" "$status $err" "0 $(seq 4)"
run vm -- setpriv --reuid 1000 bash -c "$(<reopen)" < <(seq 4)
is "and so can another user" "$status $out $err" "0 $(seq 1200) $(seq 4)"

vm --cpus 2 -- sh -c 'for i in $(seq 1 2 999); do
    echo $i; echo $((i + 1)) >&2; done' >both 2>&1
ok "stdout and stderr keep their order in one file" cmp both <(seq 1000)

run vm <<<'echo $((6 * 7)); exit 7'
is "with no command, a shell reads stdin" "$out $status" "42 7"

run vm -- sh -c 'yes >&2 & echo done' </dev/zero
is "endless input and a child left behind do not delay the end" \
    "$out $status" "done 0"

vm -- yes | head -n 1 >/dev/null
is "a closed pipe ends it as SIGPIPE would" "${PIPESTATUS[0]}" 141
run bash -c '"$0" -- echo lost >/dev/full' "$VM"
failed_with "output that cannot be written is an error" 125 "No space left"
ok "closed standard streams do no harm" \
    bash -c '"$0" -- sh -c "cat; echo text" <&- >&- 2>&-' "$VM"

tap_done
