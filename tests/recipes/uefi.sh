#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# BRBE works after a boot through EDK2, and sbsa-ref takes the property.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step edk2
like "Linux uses ACPI" "$out" '^APIC$'
like "the driver finds 64 records" "$out" '^64$'
like "it records branches" "$out" "$USER_RECORD"

step sbsa-ref
like "sbsa-ref's CPU has BRBE" "$out" '\b32 records'

recipe_done
