#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Shared directories, and roots that are never written.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

odd="a b,c=d,,'e\"\$f"
mkdir "$odd" "rw $odd" "ro $odd"
echo original >"ro $odd/file"
(cd "$odd" && vm --rwdir "../rw $odd" --rodir "../ro $odd" -- sh -c '
    echo here >file; ln -s file link; cp "../ro $0/file" "../rw $0/copy"
    echo changed >"../ro $0/file"' "$odd") 2>errors
is "the current directory is shared, whatever its name" "$(<"$odd/link")" here
is "--rwdir and --rodir are shared" "$(<"rw $odd/copy")" original
is "--rodir cannot be written" "$(<"ro $odd/file")" original
like "and says so" "$(<errors)" "Read-only file system"

run vm --rodir . --rwdir "$odd" -- touch outer "$odd/inner"
not_ok "--rodir . protects the current directory" test -e outer
like "where the guest tried to write" "$err" 'outer.*Read-only file system'
ok "and a --rwdir inside it is writable" test -e "$odd/inner"

run vm --rodir "$odd" -- sh -c 'umount "$0" && echo changed >"$0/file"' "$odd"
is "a --rodir stays protected once the guest has unmounted it" \
    "$(<"$odd/file")" here
like "and says so" "$err" 'file: Read-only file system'

mkdir inside
echo secret >outside
ln -s ../outside inside/relative
ln -s "$PWD/outside" inside/absolute
run env -C inside "$VM" --timeout 600 -- cat ../outside relative absolute
is "neither .. nor a link leads out of a share" \
    "$out $(grep -c 'No such file' <<<"$err")" " 3"

run env -C /usr "$VM" --rodir /usr --rodir /etc -- pwd
is "a system directory is shared under /host" "$out" /host/usr

# Each guest waits for the other, so the two must be running at once.
meet='echo $0 >/etc/owner; rm /usr/bin/sed; touch $0
      until [ -e $1 ]; do sleep 0.1; done; cat /etc/owner'
vm -- sh -c "$meet" first second >first.out &
run vm -- sh -c "$meet" second first
wait
is "two guests run at once, each with its own root" "$(<first.out) $out" \
    "first second"
ok "the default root is unchanged" \
    test -e "$ROOT/usr/bin/sed" -a ! -e "$ROOT/etc/owner"

mkfifo lines
vm --cpus 2 <lines >shell.out &
exec {shell}>lines
echo before >edited
cat >&"$shell" <<'LINES'
exec 3>growing
(until [ -e /tmp/grown ]; do [ -s growing ]; done) &
for ((i = 1; i <= 3000; i++)); do echo $i >&3; done
exec 3>&-; touch /tmp/grown; wait; cat edited
LINES
eventually grep -q before shell.out
echo afterwards >edited
echo 'cat edited; exit' >&"$shell"
wait
exec {shell}>&-
ok "a file loses nothing while another process watches it" \
    cmp growing <(seq 3000)
is "a shell sees the host's change" "$(tail -n 1 shell.out)" afterwards

options=()
for i in {1..24}; do
    mkdir "$i"
    options+=(--rwdir "$i")
done
run vm --cold-boot --net "${options[@]}" -- sh -c 'touch $(seq -f %g/made 24)'
is "26 directories can be shared" "$status $(echo ./*/made | wc -w)" "0 24"
refuses "and no more" "at most 26" "${options[@]}" --rodir "$odd"

tap_done
