/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Records and counts a loop, which gdb may stop and step as it likes. */
#include "runtime.h"
#include "sequences.h"

#define ROUNDS 100

int main(void)
{
    write_sysreg(pmevtyper0_el0, 0x08);     /* INST_RETIRED */
    write_sysreg(pmevtyper1_el0, 0x21);     /* BR_RETIRED */
    write_sysreg(pmcntenset_el0, 3);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    write_sysreg(BRBCR_EL1, BRBCR_EXBRE | BRBCR_CC);
    measure(ROUNDS);
    check_eq(read_sysreg(pmevcntr0_el0), 2 * (8 * ROUNDS + 5) + 7,
             "instructions");
    check_eq(read_sysreg(pmevcntr1_el0), 2 * (6 * ROUNDS + 1) + 2, "branches");
    return 0;
}
