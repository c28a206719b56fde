#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# TF-A lets Linux use BRBE when built to; otherwise QEMU says why not.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

# A first boot gives the kernel's symbols.
brbe-vm -- true </dev/null
step source
step enabled
like "TF-A answers the SMC calls" "$out" 'SMC Calling Convention v1\.[2-9]'
like "Linux runs at EL2" "$out" 'started at EL2'
like "it records branches" "$out" "$USER_RECORD"
unlike "QEMU does not warn" "$err" SBRBE

step profile
for name in bl1_main bl2_main bl31_main start_kernel; do
    like "the boot's profile has $name" "$out" "^ *[1-9][0-9,]* .*:$name "
done

step newest
like "PMUv3p9 works under it" "$out" '^ok .* reads no counter but its own$'
like "and so does SPEv1p4" "$out" '^ok .* the SIMD filter$'
like "and trace" "$out" '^ok .* a snapshot has the newest trace$'
unlike "with no warning" "$err" 'warning'

try default
is "a default TF-A stops the boot" "$status" 125
is "QEMU warns once, naming the field and the option" \
    "$(grep -c 'SBRBE.*ENABLE_BRBE_FOR_NS' <<<"$err")" 1
like "the history names the access that trapped" "$err" \
    'took an exception to EL3: trapped write to S2_4_C9_C0_0'
like "by its function" "$err" '^  #0 +init_el2\+0x'
like "and its caller" "$err" '^  #1 +primary_entry\+0x'

recipe_done
