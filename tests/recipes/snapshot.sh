#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Kernel code that pauses BRBE finds the call into itself as the newest record.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step module
like "the newest record is the call that led to the pause" "$out" \
    ': 0: type 2, inner .* -> take_snapshot '
like "the call before it comes next" "$out" ': 1: type 2, outer .* -> inner '

PAGE=${PAGE%/*}/bpf.md step build

step patch
# An interrupt can fill the buffer with its own calls.
for _ in 1 2 3; do
    step patched
    [[ $out == *irq_exit* ]] || break
done
calls=$(cut -d ' ' -f 1 <<<"$out" | xargs)
is "the helper returns both banks" "$(wc -w <<<"$calls")" 64
like "the newest is the call into the driver" "$calls" '^brbe_snapshot '
like "older ones show the previous system call" "$calls" 'sys_getppid'

recipe_done
