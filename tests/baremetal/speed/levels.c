/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Most changes of EL do not tell the GIC. Yet a Non-secure Group 1 interrupt
 * must be an IRQ in Non-secure state, and an FIQ in Secure state and at
 * EL3, whichever way the CPU got there.
 */
#include "runtime.h"

#define INTID_SGI       1
#define ISR_F           BIT(6)
#define ISR_I           BIT(7)
#define CPTR_TCPAC      BIT(31)

static uint64_t in_handler;

static uint64_t signalled(void)
{
    return read_sysreg(isr_el1) & (ISR_I | ISR_F);
}

static void note_signal(Frame *frame)
{
    in_handler = signalled();
    frame->elr += 4;
}

/* A trap to EL3, or from EL0 to EL1 */
static uint64_t trap(void)
{
    return read_sysreg(cpacr_el1);
}

static uint64_t signalled_after_trap(void)
{
    trap();
    return signalled();
}

/* @below is the bit of ISR_EL1 that the interrupt must set below EL3. */
static void test_state(const char *name, SecurityState state, uint64_t below)
{
    set_security_state(state);
    check_eq(signalled(), ISR_F, "%s: at EL3", name);
    check_eq(run_at(1, signalled, 0), below, "%s: back at EL1", name);

    set_handler(1, note_signal);
    run_at(0, trap, 0);
    set_handler(1, NULL);
    check_eq(in_handler, below, "%s: after a trap to EL1", name);

    modify_sysreg(cptr_el3, 0, CPTR_TCPAC);
    set_handler(3, note_signal);
    check_eq(run_at(1, signalled_after_trap, 0), below,
             "%s: after the return from a trap to EL3", name);
    set_handler(3, NULL);
    modify_sysreg(cptr_el3, CPTR_TCPAC, 0);
    check_eq(in_handler, ISR_F, "%s: in that trap's handler", name);
}

int main(void)
{
    gic_init();
    gic_enable(INTID_SGI, AS_IRQ);
    gic_set_pending(INTID_SGI, true);
    test_state("Non-secure", NON_SECURE, ISR_I);
    test_state("Secure", SECURE, ISR_F);
    return 0;
}
