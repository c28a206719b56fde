#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Linux's own kunit.py builds a kernel and runs its tests on our emulator.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

kernel=$(brbe-guest kernel) || bail_out "no guest kernel"
release=$(basename "${kernel%/*}")
step get
is "the source is that of the guest's kernel" \
    "$(make -s -C linux kernelversion)" "${release%%+*}"

step run
like "the tests pass" "$out" 'Testing complete\. Ran [0-9]+ tests: passed: [1-9]'
like "on a CPU that stock QEMU does not have" "$(<linux/.kunit/test.log)" \
    'armv8_pmuv3 PMU driver, 21 '

recipe_done
