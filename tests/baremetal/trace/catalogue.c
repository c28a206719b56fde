/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The traces that both the BRBE and the PMU tests run at every level. */
#include "trace.h"

const NamedTrace portable_traces[] = {
    { "B and BL", direct_branches },
    { "B.cond and BC.cond", conditions },
    { "CBZ, TBZ and CB<cc>", compare_branches },
    { "BR, BLR and RET", indirect_branches },
    { "branches with authentication", pac_branches },
    { "backward branches", loops },
    { "an exit at each of many branches", side_exits },
    { "barriers and page crossings", page_crossings },
    { "loads and stores", memory_accesses },
    { "device accesses", device_accesses },
    { "hints and system registers", hints },
    { "a long block", long_block },
    { }
};

const Step *longest_tour(void)
{
    return !have_el(2) ? tour_from_el1
                       : have_el(3) ? tour_from_el3 : tour_from_el2;
}
