/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Drivers that misuse the trace unit or its buffer, each with its fix */
#include "driver.h"

#define DRAIN "isb; tsb csync; dsb nsh; isb"
#define TRACES_EL1 (TRFCR_TS(1) | TRFCR_EXTRE)
#define TRACES_ALL (SELECTOR_TRUE | TRCVICTLR_SSSTATUS)
/* The last byte of the first packet */
#define FIRST_MARK 11
#define MARK 0x80
/* The synchronisation, Trace On, the context and one atom */
#define LEAST_BYTES 26

static uint8_t buffer[PAGE_SIZE] PAGE_ALIGNED;

static void stop_all(void)
{
    write_sysreg(TRFCR_EL1, 0);
    RUN(DRAIN);
    write_sysreg(TRCPRGCTLR, 0);
    write_sysreg(TRBLIMITR_EL1, 0);
    buffer[FIRST_MARK] = 0;
}

/* All but TRCVICTLR */
static void set_up_unit(void)
{
    RUN(".irp reg, trcconfigr, trceventctl0r, trceventctl1r, trcrsr, "
        "trcsyncpr, trcviiectlr, trcvissctlr, oslar_el1; msr \\reg, xzr; .endr");
}

static void set_up_buffer(uint64_t address)
{
    write_sysreg(TRBSR_EL1, 0);
    write_sysreg(TRBBASER_EL1, address);
    write_sysreg(TRBPTR_EL1, address);
}

static uint64_t enabled_limit(uint64_t address)
{
    return (address + PAGE_SIZE) | TRBLIMITR_E;
}

/* Leaves the buffer disabled, and trace prohibited. */
static void prepare_at(uint64_t address)
{
    stop_all();
    set_up_unit();
    write_sysreg(TRCVICTLR, TRACES_ALL);
    set_up_buffer(address);
    write_sysreg(TRCPRGCTLR, 1);
}

/* Leaves the write that prohibits trace unsynchronised. */
static void work(void)
{
    write_sysreg(TRFCR_EL1, TRACES_EL1);
    RUN("b 1f; 1:");
    CAUSE_WRITE(TRFCR_EL1, 0);
}

static void trace_at(uint64_t address)
{
    prepare_at(address);
    write_sysreg(TRBLIMITR_EL1, enabled_limit(address));
    work();
}

static bool has_trace(void)
{
    /* volatile, since the trace buffer unit writes it. */
    return ((volatile uint8_t *)buffer)[FIRST_MARK] == MARK;
}

static bool has_size(uint64_t pointer)
{
    return pointer - (uint64_t)buffer >= LEAST_BYTES;
}

static bool read_without_tsb(void)
{
    trace_at((uint64_t)buffer);
    RUN("isb");
    FIX("tsb csync; isb");
    return has_size(USE_READ(TRBPTR_EL1));
}

static bool disable_without_tsb(void)
{
    trace_at((uint64_t)buffer);
    RUN("isb");
    FIX("tsb csync");
    USE_WRITE(TRBLIMITR_EL1, 0);
    RUN("isb; dsb nsh");
    return has_trace();
}

static bool tsb_too_soon(void)
{
    trace_at((uint64_t)buffer);
    FIX("isb");
    CAUSE("tsb csync");
    RUN("isb");
    return has_size(USE_READ(TRBPTR_EL1));
}

static bool tsb_then_read(void)
{
    trace_at((uint64_t)buffer);
    RUN("isb");
    CAUSE("tsb csync");
    FIX("isb");
    return has_size(USE_READ(TRBPTR_EL1));
}

static bool tsb_then_load(void)
{
    trace_at((uint64_t)buffer);
    RUN("isb; tsb csync");
    FIX("dsb nsh");
    return has_trace();
}

static bool enable_then_allow(void)
{
    prepare_at((uint64_t)buffer);
    CAUSE_WRITE(TRBLIMITR_EL1, enabled_limit((uint64_t)buffer));
    FIX("isb");
    USE_WRITE(TRFCR_EL1, TRACES_EL1);
    RUN("isb");
    return true;
}

static bool disable_then_poll(void)
{
    prepare_at((uint64_t)buffer);
    CAUSE_WRITE(TRCPRGCTLR, 0);
    FIX("isb");
    return USE_READ(TRCSTATR) & 1;
}

static bool disable_then_program(void)
{
    prepare_at((uint64_t)buffer);
    CAUSE_WRITE(TRCPRGCTLR, 0);
    FIX("isb");
    USE_WRITE(TRCSYNCPR, 12);
    return true;
}

static bool program_while_enabled(void)
{
    prepare_at((uint64_t)buffer);
    FIX("msr trcprgctlr, xzr; isb");
    USE_WRITE(TRCSYNCPR, 12);
    return true;
}

static bool move_enabled_buffer(void)
{
    trace_at((uint64_t)buffer);
    RUN(DRAIN);
    FIX("msr " STRINGIFY(TRBLIMITR_EL1) ", xzr; isb");
    USE_WRITE(TRBPTR_EL1, (uint64_t)buffer);
    return true;
}

static bool trust_view(void)
{
    stop_all();
    set_up_unit();
    if (!FAULTY) {
        write_sysreg(TRCVICTLR, TRACES_ALL);
    }
    RUN("isb");
    USE_WRITE(TRCPRGCTLR, 1);
    return true;
}

static bool trust_trace_status(void)
{
    stop_all();
    FIX("msr " STRINGIFY(TRBSR_EL1) ", xzr");
    write_sysreg(TRBBASER_EL1, buffer);
    write_sysreg(TRBPTR_EL1, buffer);
    USE_WRITE(TRBLIMITR_EL1, enabled_limit((uint64_t)buffer));
    RUN("isb");
    return !(read_sysreg(TRBSR_EL1) & TRBSR_S);
}

static bool trace_past_limit(void)
{
    prepare_at((uint64_t)buffer + (FAULTY ? PAGE_SIZE : 0));
    write_sysreg(TRBLIMITR_EL1, enabled_limit((uint64_t)buffer));
    work();
    RUN(DRAIN);
    return has_trace();
}

static bool trace_to_unmapped(void)
{
    if (!FAULTY) {
        mmu_map(WINDOW(0), buffer, MAP_DATA);
    }
    trace_at((uint64_t)WINDOW(0));
    RUN(DRAIN);
    return has_trace();
}

static uint64_t trace_guest(void)
{
    trace_at((uint64_t)buffer);
    return 0;
}

/* At EL2, as a hypervisor takes the buffer from its host */
static bool take_traced_buffer(void)
{
    uint64_t mdcr = read_sysreg(MDCR_EL2) & ~MDCR_E2TB(3);

    write_sysreg(MDCR_EL2, mdcr | MDCR_E2TB(3));
    run_at(1, trace_guest, 0);
    FIX("tsb csync; dsb nsh; msr " STRINGIFY(TRBLIMITR_EL1) ", xzr; isb");
    USE_WRITE(MDCR_EL2, mdcr);
    RUN(DRAIN);
    write_sysreg(TRBLIMITR_EL1, 0);
    return has_trace();
}

const Driver trace_drivers[] = {
    DRIVER(read_without_tsb), DRIVER(disable_without_tsb), DRIVER(tsb_too_soon),
    DRIVER(tsb_then_read), DRIVER(tsb_then_load), DRIVER(enable_then_allow),
    DRIVER(disable_then_poll), DRIVER(disable_then_program),
    DRIVER(program_while_enabled), DRIVER(move_enabled_buffer),
    DRIVER(trust_view), DRIVER(trust_trace_status), DRIVER(trace_past_limit),
    DRIVER(trace_to_unmapped), DRIVER(take_traced_buffer), { 0 },
};
