/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A small driver for the trace unit, and a summary of its trace */
#include "../../../tools/brbe-vm/selftest/trace-packets.h"
#include "ete.h"

#define FILTER_NSH BIT(27)

uint8_t buffer[BUFFER_PAGES * PAGE_SIZE] PAGE_ALIGNED;

bool bytes_are_equal(const void *a, const void *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (((const uint8_t *)a)[i] != ((const uint8_t *)b)[i]) {
            return false;
        }
    }
    return true;
}

/* The self-test's reader of packets needs these two. */
void *memmem(const void *bytes, size_t size, const void *wanted, size_t length);
_Noreturn void fail(const char *format, ...);

void *memmem(const void *bytes, size_t size, const void *wanted, size_t length)
{
    for (size_t i = 0; i + length <= size; i++) {
        if (bytes_are_equal((const char *)bytes + i, wanted, length)) {
            return (char *)bytes + i;
        }
    }
    return NULL;
}

void fail(const char *format, ...)
{
    bail_out("%s", format);
}

Summary summarise(const uint8_t *bytes, size_t size)
{
    PacketReader reader = { .next = bytes, .end = bytes + size };
    Summary summary = { 0 };
    Packet packet;

    while (packet_read(&reader, &packet)) {
        summary.atoms += packet.atom_count;
        summary.gaps += packet.is_trace_on;
        summary.targets += packet.has_address && !packet.exception;
        summary.callee_targets += packet.address == (uint64_t)callee;
        summary.last_exception = packet.exception ?: summary.last_exception;
        summary.timestamps += packet.timestamp != 0;
        summary.first_time = summary.first_time ?: packet.timestamp;
        summary.last_time = packet.timestamp ?: summary.last_time;
        for (size_t i = 0; i < ARRAY_SIZE(summary.events); i++) {
            summary.events[i] += packet.events >> i & 1;
        }
    }
    summary.last_state = reader.state;
    return summary;
}

void tracer_set_buffer(const void *address, size_t size, uint64_t mode)
{
    write_sysreg(TRBLIMITR_EL1, 0);
    write_sysreg(TRBSR_EL1, 0);
    write_sysreg(TRBBASER_EL1, address);
    write_sysreg(TRBPTR_EL1, address);
    write_sysreg(TRBLIMITR_EL1,
                 ((uint64_t)address + size) | mode | TRBLIMITR_E);
}

#define CLEAR(reg) write_sysreg(reg, 0)

void tracer_reset(void)
{
    cpu_reset_controls();
    if (have_el(3)) {
        modify_sysreg(MDCR_EL3, 0, MDCR_NSTB(3));
    }
    if (have_el(2)) {
        modify_sysreg(MDCR_EL2, 0, MDCR_E2TB(3));
        CLEAR(TRFCR_EL2);
    }
    asm volatile(".irp reg, trcconfigr, trceventctl0r, trceventctl1r, trcrsr, "
                 "trctsctlr, trcsyncpr, trcbbctlr, trcviiectlr, trcvissctlr, "
                 "trcseqevr0, trcseqevr1, trcseqevr2, trcseqrstevr, "
                 "trcseqstr, trccntctlr0, trccntctlr1, trcacatr0, oslar_el1;"
                 "msr \\reg, xzr; .endr");
    write_sysreg(TRCVICTLR, SELECTOR_TRUE | TRCVICTLR_SSSTATUS);
    write_sysreg(TRFCR_EL1, TRFCR_TS(1) | TRFCR_E0TRE);
    memset(buffer, 0xee, 4 * PAGE_SIZE);
    tracer_set_buffer(buffer, sizeof(buffer), 0);
    CLEAR(TRBTRG_EL1);
}

void tracer_start(void)
{
    write_sysreg(TRCPRGCTLR, 1);
}

size_t tracer_stop(void)
{
    asm volatile("tsb csync; dsb sy; isb" : : : "memory");
    CLEAR(TRCPRGCTLR);
    return read_sysreg(TRBPTR_EL1) - read_sysreg(TRBBASER_EL1);
}

size_t trace_calls(uint64_t count)
{
    tracer_start();
    run_at(0, calls, count);
    return tracer_stop();
}

void select_callee(void)
{
    write_sysreg(trcacvr0, callee);
    write_sysreg(trcrsctlr2, TRCRSCTLR_GROUP(GROUP_ADDRESSES) | 1);
}

void count_event(unsigned event)
{
    if (have_el(3)) {
        modify_sysreg(MDCR_EL3, 0, MDCR_SPME);
    }
    write_sysreg(pmevtyper0_el0, event | FILTER_NSH);
    CLEAR(pmevcntr0_el0);
    write_sysreg(pmcntenset_el0, 1);
    write_sysreg(pmcr_el0, 1);
}
