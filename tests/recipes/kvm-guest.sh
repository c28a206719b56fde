#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf counts and samples in a KVM guest, and records the host's branches.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

instructions() {
    grep -Po '\d+(?= +instructions:u)' <<<"$err"
}

step count
under_kvm=$(instructions)
run bash -c "$(block count | sed 's/ --in-kvm//')" </dev/null
bare=$(instructions)
ok "the guest counts what the machine does, to 0.1% ($under_kvm, $bare)" \
    test $(((under_kvm - bare) ** 2)) -lt $(((bare / 1000) ** 2))

step sample
like "the samples are in awk" "$out" '^ *[1-9][0-9]\.[0-9]+% +mawk'
like "and in the library with sin()" "$out" '^ *[1-9][0-9]\.[0-9]+% +libm\.so'

step host
like "the host's branches lead into KVM" "$out" '% +\[k\] .*kvm_'

step selftest
is "each mode keeps the guest from the host's records" \
    "$(grep -c "^ok .* cannot read the host's BRBE$" <<<"$out")" 3

recipe_done
