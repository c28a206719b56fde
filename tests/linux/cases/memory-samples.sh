# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf mem, and the data source filter through Linux's driver.

DRAM=14

in_guest() {
    perf mem record --no-buildid --all-user -o mem.data -c 1024 -- walks
    record dram.data -c 1024 -e \
        "arm_spe/load_filter=1,inv_data_src_filter=$(printf %#x $((~(1 << DRAM))))/u" \
        -- walks
    PERF_CPUID=$(</sys/devices/system/cpu/cpu0/regs/identification/midr_el1) \
        perf mem record --no-buildid --all-user -o max.data -c 1024 -- walks
}

# ranking DATA KEYS
ranking() {
    host_perf report -i "$1" --mem-mode --itrace=M --stdio -s "$2" |
        grep -v '^#' | grep .
}

on_host() {
    is "perf mem ranks the pointer chase above the scan" \
        "$(ranking mem.data sym | awk 'NR <= 2 { print $NF }' | xargs)" "chase scan"
    like "it reads the data source" "$(ranking mem.data sym,mem)" \
        'chase +RAM hit'
    like "or, for max's own MIDR, the events" "$(ranking max.data sym,mem)" \
        'chase +L3 miss'
    is "the filter keeps one source alone" \
        "$(host_perf report -D -i dram.data | grep -o 'DATA-SOURCE.*' | sort -u |
            xargs)" "DATA-SOURCE $DRAM"
}
