/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints what the architecture leaves UNKNOWN, and what it does not. */
#include "runtime.h"

#define show(reg) print("%s %lx\n", #reg, read_sysreg(reg))

static void show_injection_registers(const char *when)
{
    print("%s %lx %lx %lx\n", when, read_sysreg(BRBINFINJ_EL1),
          read_sysreg(BRBSRCINJ_EL1), read_sysreg(BRBTGTINJ_EL1));
}

static void show_newest(const char *when)
{
    print("%s %lx %lx %lx\n", when, read_sysreg(S2_1_C8_C0_0),
          read_sysreg(S2_1_C8_C0_1), read_sysreg(S2_1_C8_C0_2));
}

int main(void)
{
    show(BRBCR_EL1);
    show(BRBCR_EL2);
    show(BRBFCR_EL1);
    show(BRBTS_EL1);
    show_injection_registers("injection-at-reset");

    write_sysreg(BRBFCR_EL1, BRBFCR_BANK(1));
    show_newest("bank-1-at-reset");
    write_sysreg(BRBFCR_EL1, 0);
    show_newest("bank-0-at-reset");
    asm volatile("sys #1, c7, c2, #4; isb");
    show_newest("invalidated");

    write_sysreg(BRBINFINJ_EL1, 0x543);
    write_sysreg(BRBSRCINJ_EL1, 0x1000);
    write_sysreg(BRBTGTINJ_EL1, 0x2000);
    asm volatile("sys #1, c7, c2, #5; isb");
    show_newest("injected");
    show_injection_registers("injection-afterwards");
    return 0;
}
