/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the memory model's tests, whose counts follow from their source. */
#include "memory.h"

int main(void)
{
    if (top_el == 3) {
        test_regimes();
        return 0;
    }
    test_counts();
    test_accesses();
    test_maintenance();
    test_overflow();
    test_branch_records();
    return 0;
}
