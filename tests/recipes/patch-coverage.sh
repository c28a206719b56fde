#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# diff-cover names the lines of a patch that the self-test has not run.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

line_of() {
    grep -nF "$1" linux/drivers/perf/arm_brbe.c | cut -d : -f 1
}

step tree
step patch
step tests
like "the new function and its call are missed" "$out" \
    "Missing lines ([0-9]+,)?$(line_of 'no branch stack')(-[0-9]+)?,$(line_of unlucky)\$"
step more
like "another test covers them" "$out" '^Coverage: 100%$'
ok "genhtml has the new function's calls" \
    grep -Eq 'brbe_refuse.*' html/perf/arm_brbe.c.func.html

# Two modules of one shape, which take turns at one address
mkdir modules
for name in one two; do
    echo "obj-m += $name.o" >>modules/Kbuild
    cat >modules/$name.c <<END
#include <linux/module.h>
static int rounds;
module_param(rounds, int, 0);
static noinline void ${name}_work(void)
{
	asm volatile("nop"); /* line 6 */
}
static int __init ${name}_init(void)
{
	for (int i = 0; i < rounds; i++)
		${name}_work();
	return 0;
}
static void __exit ${name}_exit(void)
{
	pr_info("$name\n"); /* line 16 */
}
module_init(${name}_init);
module_exit(${name}_exit);
MODULE_LICENSE("GPL");
END
done
make -s -C linux ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu- M="$PWD/modules" &>make.log ||
    bail_out "$(<make.log)"
run brbe-vm --kernel linux --coverage-out modules.info -- sh -ec '
    insmod modules/one.ko rounds=5; rmmod one
    insmod modules/two.ko rounds=70; rmmod two
    insmod modules/one.ko rounds=300' </dev/null
counts_in() {
    sed -n "/^SF:.*modules.$1\.c/,/^end_of_record/p" modules.info |
        grep -E "^DA:(6|16),|^FNDA:.*_init" | xargs
}
is "a module has its lines, in its init and exit code too" "$(counts_in one)" \
    "FNDA:2,one_init DA:6,305 DA:16,1"
is "and so has the module that took its place" "$(counts_in two)" \
    "FNDA:1,two_init DA:6,70 DA:16,1"

recipe_done
