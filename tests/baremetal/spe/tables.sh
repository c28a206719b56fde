#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The device tree and ACPI describe SPE and trace, and only if they are on.
program=$(realpath "$1")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

# describe NAME CPU: write NAME.dtb and NAME.acpi.
describe() {
    local guest=(timeout 60 "$BRBE_SOURCE/tests/baremetal/run-guest" "$program"
        el2 "$2" -smp 2 -M "gic-version=$gic,dtb-randomness=off")

    "${guest[@]}" -M "dumpdtb=$1.dtb" >&2 || bail_out "no device tree for $2"
    "${guest[@]}" >"$1.acpi" || bail_out "no ACPI tables for $2"
}

# For GICv2, the flags hold a mask of the CPUs too.
for gic_and_flags in 2:304 3:4; do
    gic=${gic_and_flags%:*}
    QEMU=$QEMU_STOCK describe stock max
    describe off max,brbe=on,spe=off
    describe on max,spe=on

    ok "GICv$gic, spe=off: the device tree is stock QEMU's" cmp off.dtb stock.dtb
    ok "and so are the ACPI tables" cmp off.acpi stock.acpi

    is "GICv$gic, spe=on: the node" "$(fdtget on.dtb /spe-pmu compatible)" \
        arm,statistical-profiling-extension-v1
    is "names PPI 5, level high" "$(fdtget -t x on.dtb /spe-pmu interrupts)" \
        "1 5 ${gic_and_flags#*:}"
    fdtput -r on.dtb /spe-pmu
    is "and nothing else changes" "$(dtc -q on.dtb)" "$(dtc -q stock.dtb)"
    is "the MADT gives each CPU INTID 21" \
        "$(sed -n 's/^spe-interrupt //p' on.acpi | xargs)" "21 21"
    # cmp lists, in octal, the digits of 0x15 that replace those of 0x00.
    is "and no other byte differs" \
        "$(cmp -l <(grep -v ^spe- on.acpi) <(grep -v ^spe- stock.acpi) |
            awk '{ print $2, $3 }' | xargs)" "61 60 65 60 61 60 65 60"

    describe on max,ete=on
    is "GICv$gic, ete=on: TRBE's node names PPI 15" \
        "$(fdtget on.dtb /trbe compatible) $(fdtget -t x on.dtb /trbe interrupts)" \
        "arm,trace-buffer-extension 1 f ${gic_and_flags#*:}"
    for cpu in 0 1; do
        is "CPU $cpu has a trace unit" \
            "$(fdtget on.dtb "/ete-$cpu" compatible "/ete-$cpu" cpu | xargs)" \
            "arm,embedded-trace-extension $(fdtget on.dtb "/cpus/cpu@$cpu" phandle)"
    done
    is "the MADT gives each CPU INTID 31" \
        "$(sed -n 's/^trbe-interrupt //p' on.acpi | xargs)" "31 31"
    is "and the DSDT an ARMHC500" \
        "$(grep ^DSDT on.acpi | grep -o 41524d4843353030 | wc -l)" 2
done

tap_done
