#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The CPU has SPE, trace and the newest versions, unless something rules them out.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# values_in_qemu CPU PROPERTY...: nothing, if QEMU refuses the CPU.
values_in_qemu() {
    { printf 'qom-get /machine/unattached/device[0] %s\n' "${@:2}"; echo quit; } |
        "$BRBE_BUILD/qemu-system-aarch64" -M virt -nodefaults -S -display none \
            -cpu "$1" -monitor stdio | grep -Eo '^(true|false|"\w+")' | xargs
}

# features OPTION...: such as "v3p9 v1p4", or "v3p9 none" without SPE.
features() {
    local cpu

    cpu=$(vm --dry-run "$@" | grep -Po " -cpu '?\K[^ ']+")
    values_in_qemu "$cpu" pmu-version spe spe-version |
        sed 's/true //; s/false .*/none/'
}

echo other >firmware
# TF-A's TOC_HEADER_NAME, at its PLAT_QEMU_FIP_BASE
{ head -c 256K /dev/zero; printf '\x01\x00\x64\xaa'; } >tf-a

while read -r pmu spe options; do
    # shellcheck disable=SC2086 # several words
    is "${options:-no option} gives $pmu and $spe" "$(features $options)" "$pmu $spe"
done <<'CASES'
v3p9 v1p4
v3p9 v1p4 --strict
v3p9 v1p4 --el3 --el2 protected
v3p9 v1p4 --firmware firmware
v3p9 v1p4 --cpu-opts brbe=off
v3p9 v1p4 --cpu-opts spe=off,spe=on
v3p9 v1p4 --cpu-opts profile-power-down=on,spe=on
v3p7 v1p4 --cpu-opts pmu-version=v3p7
v3p9 v1p2 --cpu-opts spe-version=v1p2
v3p5 none --cpu-opts brbe=off,pmu-num-counters=6,pmu=off
v3p5 none --firmware tf-a
v3p5 none --firmware firmware --el3
v3p5 v1p2 --firmware tf-a --selftest
v3p5 v1p2 --firmware tf-a --cpu-opts spe=on
v3p9 v1p4 --firmware tf-a --cpu-opts pmu-version=v3p9,spe-version=v1p4
CASES

for off in off no false n; do
    is "spe=$off leaves the PMU" "$(features --cpu-opts spe=$off)" "v3p9 none"
    is "pmu-exact=$off takes both" \
        "$(features --cpu-opts pmu-exact=$off)" "v3p5 none"
done

# QEMU says what each spelling means.
declare -A spe_if_down=([true]=none [false]=v1p4)
for value in on yes true y off no false n on,profile-power-down=n \
             off,profile-power-down=y; do
    setting=profile-power-down=$value
    is "the self-test has SPE unless QEMU takes $value to power down" \
        "$(features --selftest --cpu-opts "$setting")" \
        "v3p9 ${spe_if_down[$(values_in_qemu "max,brbe=on,$setting" profile-power-down)]}"
done

while read -r traces options; do
    # shellcheck disable=SC2086 # several words
    cpu=$(vm --dry-run $options | grep -Po " -cpu '?\K[^ ']+")
    is "${options:-no option} gives ete=$traces" "$(values_in_qemu "$cpu" ete)" "$traces"
done <<'CASES'
true
false --cpu-opts ete=no
false --cpu-opts pmu-exact=off
false --firmware tf-a
true --firmware tf-a --selftest
true --cpu-opts profile-power-down=on
false --cpu-opts profile-power-down=on --strict
false --cpu-opts profile-power-down=on,profile-unknown=ones
true --cpu-opts profile-power-down=on,profile-unknown=zero --strict
CASES

run vm -- sh -ec 'perf record -q -e arm_spe//u true; perf report -D | grep -c " PC "'
like "perf records with SPE, with no option" "$status $out $err" '^0 [1-9][0-9]* $'

tap_done
