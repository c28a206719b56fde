# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What the launcher's tests share.
set -u
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"
# shellcheck source=tools/lib/common.sh
. "$BRBE_SOURCE/tools/lib/common.sh"
# shellcheck source=tests/lib/cache.sh
. "$BRBE_SOURCE/tests/lib/cache.sh"

exec </dev/null
PATH=$PATH:/usr/sbin:/sbin
VM=$BRBE_BUILD/brbe-vm
KERNEL=$("$BRBE_SOURCE/tools/brbe-guest" kernel) || bail_out "no guest kernel"
ROOT=$("$BRBE_SOURCE/tools/brbe-guest" root) || bail_out "no guest root"
MODULES=${KERNEL%/*}
PROGRAMS=$BRBE_BUILD/tests/launcher

vm() {
    "$VM" --timeout 600 "$@"
}

# eventually COMMAND...: wait until COMMAND succeeds; fail after five minutes.
eventually() {
    local end=$((SECONDS + 300))

    until "$@"; do
        ((SECONDS < end)) || return 1
        sleep 0.1
    done
}

# is_gone PID: whether the process has ended. A zombie has.
is_gone() {
    [[ $1 =~ ^[0-9]+$ && $(ps -o stat= -p "$1") != [^Z]* ]]
}

# failed_with NAME STATUS REGEX: check the status and stderr of the last "run".
failed_with() {
    if [ "$status" = "$2" ] && grep -Eq -- "$3" <<<"$err"; then
        pass "$1"
    else
        fail "$1" "got status $status; expected $2, and on stderr: $3"
    fi
}

# refuses NAME REGEX OPTION...: check that the launcher itself fails (125) with
# those options, and says REGEX.
refuses() {
    run vm "${@:3}" -- true
    failed_with "$1" 125 "$2"
}

# copy_root DIR: copy the default root, with hard links where it can.
copy_root() {
    cp -al "$ROOT" "$1" 2>/dev/null || cp -a "$ROOT/." "$1"
}

# make_tree DIR: lay Debian's kernel out as a build tree, with a few modules.
make_tree() {
    local tree=$1 file name

    mkdir -p "$tree/arch/arm64/boot" "$tree/include/config"
    cp "$KERNEL" "$tree/arch/arm64/boot/Image"
    cp "$MODULES/config" "$tree/.config"
    echo "${MODULES##*/}" >"$tree/include/config/kernel.release"
    grep -E '/(virtio_mmio|virtiofs|overlay|dummy)\.ko[^ ]*:' \
        "$MODULES/modules.dep" | tr -s ': ' '\n' | sort -u |
        while read -r file; do
            name=$(basename "$file" .ko.xz)
            mkdir -p "$tree/drivers/$name"
            xz -dc "$MODULES/$file" >"$tree/drivers/$name/$name.ko"
            echo "drivers/$name/$name.o"
        done >"$tree/modules.order"
}

# check_share_model SEED LAUNCHER...: run share-model in the current directory,
# with the host, two guests, and a third that may only read. $as_user may hold a
# command to prefix.
check_share_model() {
    local seed=${BRBE_TEST_SEED:-$1} launcher=("${@:2}") agent

    mkdir -m 755 programs
    install "$PROGRAMS"/{share-model,file-agent,guest-file-agent} programs
    agent="${launcher[*]@Q} --rodir ../programs"
    run ${as_user+"${as_user[@]}"} programs/share-model "$seed" 6000 \
        ../programs/file-agent \
        "$agent --rodir . -- ../programs/guest-file-agent" \
        "$agent -- ../programs/guest-file-agent"{,}
    is "a share is as a local directory (seed $seed)" "$status $err" "0 "
}
