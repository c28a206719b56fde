#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Under --repeatable, a share exposes nothing that the host chooses by chance.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

DATE=$(date -ud 2037-01-01 +%s)
OLD=1000000000.123456789

mkdir -p original/{tree/{b,a,c},listed}
(
    cd original || exit
    cp "$PROGRAMS/guest-file-calls" .
    (cd listed && seq -w 0 2999 | shuf | xargs touch)
    for name in source edited truncated moved chmodded deleted; do
        echo text >tree/$name
    done
    ln tree/source tree/a/link
    ln -s source tree/symlink
    truncate -s 20M sparse
    echo end >>sparse
    touch -d @$OLD tree/{source,edited,truncated,moved,chmodded}
)

# Each line that starts with a word and a colon is checked below.
cat >original/script <<'END'
say() { echo "$1:" $("${@:2}"); }
say layout ./guest-file-calls show-layout
say seeking sh -c './guest-file-calls seek-sorted; echo $?'
cd tree
say order ls -f
say links stat -c %i source a/link
say input stat -c '%.9X %.9Y %.9Z' source
say directory stat -c '%Y %s %h' .
say reused sh -c 'for i in 1 2 3; do : >new; stat -c %i new; rm new; done'
say start date +%s
cat source >object
echo more >>edited
: >truncated
mv moved b
chmod 600 chmodded
rm deleted
mkdir made
ln object made/link
ln -s object made/symlink
mkfifo made/fifo
fallocate -l 1M allocated
touch last
say end date +%s
say written stat -c %Y object edited truncated b . made made/* allocated
say status stat -c %Z b/moved chmodded
say kept stat -c %.9Y b/moved chmodded
say newest ls -dt source object edited truncated allocated last c
cp -p object copy
cp -a c copied-directory
touch -d yesterday yesterday
touch -d @4000000000.5 far
cp -p source old
say copy stat -c %.9Y object copy
say set stat -c %.9Y far old
cd ..
ls -liR --full-time . /etc/apt
find . /etc/apt -printf '%p %i %n %s %b %A@ %T@ %C@\n'
stat sparse scratch tree
stat -f .
df . && df -i .
END

# try PLACE: run the script in a copy at PLACE, by the same path each time.
try() {
    cp -a original "$1/copy"
    mkdir -p mounted
    run unshare -rm sh -c 'mount --bind "$0" mounted && cd mounted && "$@"' \
        "$1/copy" "$VM" --timeout 600 --repeatable -- bash script
    is "the script runs on $(stat -fc %T "$1")" "$status$err" 0
}

said() {
    sed -n "s/^$1: //p" <<<"$out"
}

# are_within NAME LOW HIGH NUMBER...
are_within() {
    is "$1" "$(printf '%s\n' "${@:4}" | awk -v low="$2" -v high="$3" \
        '$1 == "" || $1 < low || $1 > high { print "outside:", $1 }')" ""
}

unshare -rm true || skip_all "this host has no user namespaces"
other=$(mktemp -dp /dev/shm) || bail_out "no directory in /dev/shm"
try "$other"
rm -rf "$other"
first=$out
host_start=$(date +%s)
try "$SCRATCH"
host_end=$(date +%s)
is "two copies look the same" "$(diff <(echo "$first") <(echo "$out"))" ""

size=$(stat -c %s original/sparse)
is "a file has no holes, and its attributes are sorted" "$(said layout)" \
    "hole $size, data 0, copied $size, zeroed 0, user.a user.b user.c user.d"
ok "and is copied right" cmp original/sparse copy/scratch
is "a listing is sorted" "$(said order)" \
    ". .. $(find original/tree/* -prune -printf '%f\n' | LC_ALL=C sort | xargs)"
is "and stays right under seekdir, rewinddir and deletion" "$(said seeking)" 0
like "hard links have one number" "$(said links)" '^([0-9]+) \1$'
is "a new file never has an old one's" "$(said reused | xargs -n 1 | uniq | wc -l)" 3
is "a file's times are its mtime" "$(said input)" "$OLD $OLD $OLD"
is "a directory's are fixed" "$(said directory)" "$((DATE - 1)) 4096 1"
# shellcheck disable=SC2046 # lists of numbers
{
    are_within "the guest's clock is at the date" "$DATE" $((DATE + 600)) \
        $(said start) $(said end)
    are_within "a change has the guest's time" $(($(said start) - 1)) \
        $(said end) $(said written) $(said status)
    are_within "the host has its own time for each" $((host_start - 2)) \
        "$host_end" $(cd copy/tree && stat -c '%X %Y' object cop* last)
}
is "a move or a chmod keeps the mtime" "$(said kept)" "$OLD $OLD"
is "files are as new as make would expect" "$(said newest)" \
    "last allocated truncated edited object c source"
like "cp -p keeps a time of the guest's" "$(said copy)" '^([0-9.]+) \1$'
is "and the host's matching time" "$(stat -c %.9Y copy/tree/copy)" \
    "$(stat -c %.9Y copy/tree/object)"
are_within "the guest's yesterday is the host's" $((host_start - 86400 - 600)) \
    $((host_end - 86400)) "$(stat -c %Y copy/tree/yesterday)"
is "other times are shown as set" "$(said set)" "4000000000.500000000 $OLD"
is "and stored as set" "$(stat -c %.9Y copy/tree/{far,old} | xargs)" "$(said set)"

mkdir edits
cd edits || exit
touch source
vm --repeatable -- sh -c 'test -e source; touch object
    until [ -e edited ]; do sleep 0.1; done; ls -t source object >newest' &
eventually test -e object
echo edit >source
touch edited
wait $!
is "an edit on the host is newer than what the guest has made" \
    "$(xargs <newest)" "source object"

# --packages makes a root of hard links to the default one.
links() {
    vm --repeatable -- stat -c '%h %i' /etc/passwd
}
before=$(links)
if ln "$ROOT/etc/passwd" passwd; then
    is "a link from outside the root does not show" "$(links)" "${before:-none}"
else
    skip "a link from outside the root does not show" "another file system"
fi

tap_done
