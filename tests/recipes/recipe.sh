# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Runs the commands of a page in docs/recipes/, so that they cannot go stale.
# The test NAME.sh runs NAME.md. A block there opens with "```sh BLOCK-NAME".

PAGE=$BRBE_SOURCE/docs/recipes/$(basename "$0" .sh).md
export BRBE=$BRBE_SOURCE PATH=$BRBE_BUILD:$BRBE_SOURCE/tools:$PATH

# One record of "perf script -F brstack", both halves in user space.
# shellcheck disable=SC2034 # the tests read it
USER_RECORD='0x[0-9a-f]{4,13}/0x[0-9a-f]{4,13}/[PM]/'

# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

# block NAME: print the block, and note that the test has used it.
block() {
    echo "$1" >>"$tap_dir/used"
    sed -n "/^\`\`\`[a-z]* $1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$PAGE"
}

# shell_block NAME: become a shell that runs the page's set-up, then the block.
shell_block() {
    exec bash -e -o pipefail -c "$(block setup && block "$1")" </dev/null
}

# try NAME: run the block, setting $out, $err and $status.
try() {
    [ -n "$(block "$1")" ] || bail_out "$PAGE has no block named $1"
    run eval "(shell_block $1)"
}

# step NAME: the block must succeed, or the rest of the page is pointless.
step() {
    try "$1"
    is "the commands of \"$1\" succeed" "$status" 0
    [ "$status" -eq 0 ] || tap_done
}

# debug_session: run the block "session" in the gdb that "wait-for-gdb" offers.
debug_session() {
    local vm command

    shell_block wait-for-gdb >/dev/null 2>vm.log &
    vm=$!
    until command=$(grep -m 1 '^gdb-multiarch ' vm.log); do
        kill -0 "$vm" || bail_out "the guest did not wait: $(cat vm.log)"
        sleep 0.2
    done
    block session >session.gdb
    run eval "$command -nx -batch -x session.gdb"
    is "gdb runs the session" "$status" 0
    [ "$status" -eq 0 ] || kill "$vm"
    ok "the guest finishes after gdb detaches" wait "$vm"
}

# recipe_done: end the test, which fails if it left out a block of the page.
recipe_done() {
    is "every block of the page was used" \
        "$(sed -n 's/^```[a-z]\+ *//p' "$PAGE" | grep -vxFf "$tap_dir/used" |
            sed 's/^$/(unnamed)/')" ""
    tap_done
}
