#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A change to a system call shows in its cost, to the instruction.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

CALLS=100000

# column NUMBER FUNCTION: from the function's first row in the table
column() {
    tr -d , <<<"$err" | awk -v n="$1" -v name="$2" '$6 == name { print $n; exit }'
}

step before
is "each system call is counted" "$(column 4 __arm64_sys_getppid)" $CALLS
before=$(column 3 __arm64_sys_getppid)
is "and all cost the same, whatever interrupted them" $((before % CALLS)) 0

step after
# The new path takes the function's first branch, and then runs to a RET.
length=$(aarch64-linux-gnu-objdump --disassemble=__arm64_sys_getppid linux/kernel/sys.o |
    awk '/^ +[0-9a-f]+:/ { line[$1] = ++last; name[last] = $3; target[last] = $4 }
        END {
            for (at = count = 1; name[at] != "ret" && count < last; count++)
                at = name[at] ~ /^b(\.|$)/ ? line[target[at] ":"] : at + 1
            print count
        }')
is "the difference leaves the instructions that objdump lists" \
    "$(column 3 __arm64_sys_getppid)" $((length * CALLS - before))
is "and each of the program's calls differs by as much" "$(column 5 getppid)" \
    "$(column 5 __arm64_sys_getppid)"

recipe_done
