# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The section of tools/bench on shared directories. Needs sections.sh.

declare -A TREE_JOBS=(
    [git]='git status >/dev/null'
    [grep]='! grep -r --exclude-dir=.git needle .'
    [ls]='ls -lR >/dev/null'
)
LONG_WRITE='dd if=/dev/zero of=long bs=1M count=200 status=none; rm long'

# make_repository NAME COUNT: COUNT thousand files of 5 kB, two directories deep.
make_repository() {
    local outer directory

    for outer in $(seq "$2"); do
        for directory in "$1/$outer"/{1..50}; do
            mkdir -p "$directory"
            seq 20000 | split -n r/20 - "$directory/"
        done
    done
    git -C "$1" init -q
    git -C "$1" add .
    git -C "$1" -c user.name=bench -c user.email=bench -c gc.auto=0 commit -qm all
}

bench_shares() {
    local base=${BASELINE:-$BUILD/brbe-vm} round job size column
    local -A launcher=([stock]=$base [control]=$base [ours]=$BUILD/brbe-vm)

    make_repository 1000 1
    make_repository 10000 10
    for column in "${!launcher[@]}"; do
        attach_guest "$column" "${launcher[$column]}" --packages git
        # Each guest has inode numbers of its own, and so needs its own index.
        in_guest "$column" "export GIT_INDEX_FILE=/tmp/index"
    done
    for size in 1000 10000; do
        for column in "${!launcher[@]}"; do
            in_guest "$column" "cd ${PWD@Q}/$size; cp .git/index /tmp; git status -s"
        done
        for round in $(few_rounds); do
            for job in git grep ls; do
                for column in $(in_turn "$round" stock control ours); do
                    time_in_guest "$job-$size" "$column" "$column" '' \
                        "${TREE_JOBS[$job]}"
                done
            done
        done
    done
    for round in $(seq "$ROUNDS"); do
        for column in $(in_turn "$round" stock control ours); do
            time_in_guest write "$column" "$column" '' "$LONG_WRITE"
        done
    done
    print_table "Shares, where \"stock\" is $base"
}
