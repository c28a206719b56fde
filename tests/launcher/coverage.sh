#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --coverage-out against gcov, and in the programs that read its files.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

git init -q .
git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m empty
cp "$BRBE_SOURCE/tests/launcher/programs/covered.c" .
git add covered.c
CC=aarch64-linux-gnu-gcc
{ $CC --coverage -o for-gcov covered.c && $CC -g -o gcc-O0 covered.c &&
    $CC -g -O2 -ffunction-sections -o gcc-O2 covered.c &&
    clang --target=aarch64-linux-gnu -g -O2 -o clang-O2 covered.c &&
    $CC -o plain covered.c; } || bail_out "cannot build"

# lines FILE: "LINE COUNT" for covered.c
lines() {
    sed -n '/^SF:.*covered\.c$/,/^end_of_record/s/^DA:\(.*\),/\1 /p' "$1" | sort
}

gcov_lines() {
    aarch64-linux-gnu-gcov -t for-gcov-covered.gcda |
        awk -F : '$1 !~ /-/ { print $2 + 0, $1 + 0 }' | sort
}

line_of() {
    grep -n "/\* $1 \*/" covered.c | cut -d : -f 1
}

# count_at FILE COMMENT
count_at() {
    lines "$1" | awk -v line="$(line_of "$2")" '$1 == line { print $2 }'
}

# gcov has a function's name as a line, and the compiler has its braces. gcov
# does not count the second return of a setjmp.
is_statement() {
    awk 'NR == FNR { if (/^ / && !/^ *(}|case|default)|setjmp/) wanted[FNR]; next }
        $1 in wanted' covered.c -
}

for arguments in 0 "3 exit" 14 45; do
    rm -f ./*.gcda
    vm --coverage-out O0.info -- sh -c "./for-gcov $arguments; ./gcc-O0 $arguments" >/dev/null 2>&1
    is "the lines that ran are gcov's, for \"$arguments\"" \
        "$(lines O0.info | is_statement | awk '$2 { print $1 }')" \
        "$(gcov_lines | is_statement | awk '$2 { print $1 }')"
    is "and so are their counts" "$(lines O0.info | is_statement)" "$(gcov_lines | is_statement)"
done

for program in gcc-O2 clang-O2; do
    run vm --coverage-out $program.info -- ./$program 45
    is "$program: a line counts as often as it was entered" \
        "$(for name in thirds 'last case' body never; do count_at $program.info "$name"; done | xargs)" \
        "30 2 45 0"
    like "and not as often as the code after it" "count $(count_at $program.info joins)" '^count 6?$'
    is "functions have their calls, inlined or not" \
        "$(grep -E '^FNDA:.*,(inlined|choose|never_called|main)$' $program.info | xargs)" \
        "FNDA:90,inlined FNDA:44,choose FNDA:0,never_called FNDA:1,main"
done
like "the launcher sums the file up" "$err" '^brbe-vm: [0-9]+ of [0-9]+ lines ran, in '
is "a branch has both of its arms" \
    "$(grep "^BRDA:$(line_of loop)," O0.info | cut -d , -f 4 | sort -n | xargs)" "1 45"

run genhtml -q --branch-coverage -o html O0.info gcc-O2.info clang-O2.info
is "genhtml reads the files" "$status" 0
ok "and shows the source" grep -rq 'never_called' html

vm --record --coverage-out few.info -- ./gcc-O0 3 >/dev/null 2>&1
run lcov -q --rc lcov_branch_coverage=1 -a few.info -a O0.info -o merged.info
is "lcov merges runs" "$status $(count_at merged.info body)" "0 48"
is "branch by branch" "$(grep -c ^BRDA merged.info)" "$(grep -c ^BRDA few.info)"
run diff-cover --compare-branch HEAD few.info
like "diff-cover lists a new line that never ran" "$out" "Missing lines .*,$(line_of never)-"

vm --replay --coverage-out replayed.info >/dev/null 2>&1
ok "a replay has the same coverage" cmp few.info replayed.info
run vm --coverage-out crash.info -- sh -c './gcc-O0 3; echo c >/proc/sysrq-trigger'
is "and a crash loses none" "$status $(count_at crash.info body)" "125 3"

run vm --symbols gcc-O0 --coverage-out unrun.info -- true
is "a file of --symbols is listed though it never ran" "$(count_at unrun.info body)" 0
aarch64-linux-gnu-objcopy --only-keep-debug gcc-O0 split.debug
aarch64-linux-gnu-strip -o split gcc-O0
vm --symbols split.debug --coverage-out split.info -- ./split 3 >/dev/null 2>&1
is "and gives a stripped program its lines" "$(count_at split.info body)" 3

cp few.info kept.info
run vm --coverage-out kept.info -- ./plain 3
failed_with "with no debugging information, the run fails and says why" 125 \
    'no code that ran has debugging information; build with -g'
ok "and leaves the file alone" cmp few.info kept.info

tap_done
