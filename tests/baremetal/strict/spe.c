/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Drivers that misuse SPE, each with its fix (see driver.h). */
#include "driver.h"
#include "mmio.h"
#include "spe/registers.h"

#define INTERVAL 256
#define HEADER_PC 0xb0
#define DRAIN "isb; psb csync; dsb nsh; isb"

static uint8_t buffer[PAGE_SIZE] PAGE_ALIGNED;

static void set_up(uint64_t address)
{
    buffer[0] = 0;
    write_sysreg(PMSFCR_EL1, 0);
    write_sysreg(PMSIRR_EL1, INTERVAL);
    write_sysreg(PMSICR_EL1, INTERVAL);
    write_sysreg(PMBSR_EL1, 0);
    write_sysreg(PMBPTR_EL1, address);
}

static void enable_buffer(uint64_t address)
{
    write_sysreg(PMBLIMITR_EL1, (address + PAGE_SIZE) | PMBLIMITR_E);
}

static void stop_all(void)
{
    write_sysreg(PMSCR_EL1, 0);
    RUN(DRAIN);
    write_sysreg(PMBLIMITR_EL1, 0);
}

static void prepare(void)
{
    stop_all();
    set_up((uint64_t)buffer);
    enable_buffer((uint64_t)buffer);
}

static void work(void)
{
    SLED(1000);
}

/* Leaves the write that stops sampling unsynchronised. */
static void sample_at(uint64_t address)
{
    stop_all();
    set_up(address);
    enable_buffer(address);
    write_sysreg(PMSCR_EL1, PMSCR_EXSPE);
    work();
    CAUSE_WRITE(PMSCR_EL1, 0);
}

static void sample(void)
{
    sample_at((uint64_t)buffer);
}

static bool has_records(void)
{
    return (USE_READ(PMBPTR_EL1) > (uint64_t)buffer) & (buffer[0] == HEADER_PC);
}

/* Only a complete write is sure to have reported its fault. */
static bool has_records_and_no_fault(void)
{
    return !USE_READ(PMBSR_EL1) & (read_sysreg(PMBPTR_EL1) > (uint64_t)buffer) &
           (buffer[0] == HEADER_PC);
}

static bool no_drain(void)
{
    sample();
    RUN("isb");
    FIX(DRAIN);
    return has_records();
}

static bool no_isb_before_psb(void)
{
    sample();
    FIX("isb");
    CAUSE("psb csync; dsb nsh; isb");
    return has_records();
}

static bool no_dsb(void)
{
    sample();
    RUN("isb");
    CAUSE("psb csync");
    FIX("dsb nsh");
    RUN("isb");
    return has_records_and_no_fault();
}

static bool dsb_of_stores_alone(void)
{
    sample();
    RUN("isb");
    CAUSE("psb csync; dsb st");
    FIX("dsb sy");
    RUN("isb");
    return has_records_and_no_fault();
}

/* The pointer needs no DSB (D17.7.4). */
static bool no_isb_after_psb(void)
{
    sample();
    RUN("isb");
    CAUSE("psb csync");
    FIX("isb");
    return USE_READ(PMBPTR_EL1) > (uint64_t)buffer;
}

static bool no_isb_after_dsb(void)
{
    sample();
    RUN("isb");
    CAUSE("psb csync; dsb nsh");
    FIX("isb");
    return has_records_and_no_fault();
}

static bool disable_then_drain(void)
{
    sample();
    RUN("isb");
    FIX(DRAIN);
    USE_WRITE(PMBLIMITR_EL1, 0);
    RUN(DRAIN);
    return buffer[0] == HEADER_PC;
}

/* Linux has no ISB here. Only Arm's known issue R24557 asks for one. */
static bool point_then_enable(void)
{
    stop_all();
    set_up(0);
    CAUSE_WRITE(PMBPTR_EL1, (uint64_t)buffer);
    FIX("isb");
    USE_WRITE(PMBLIMITR_EL1, ((uint64_t)buffer + PAGE_SIZE) | PMBLIMITR_E);
    return true;
}

static bool filter_then_start(void)
{
    stop_all();
    set_up((uint64_t)buffer);
    write_sysreg(PMSICR_EL1, 2);
    enable_buffer((uint64_t)buffer);
    CAUSE_WRITE(PMSFCR_EL1, PMSFCR_FT | PMSFCR_B);
    FIX("isb");
    USE_WRITE(PMSCR_EL1, PMSCR_EXSPE);
    SLED(100);
    RUN("isb; nop; nop; nop");
    write_sysreg(PMSCR_EL1, 0);
    RUN(DRAIN);
    return buffer[0] == 0;
}

/* Only EL1 can translate the buffer's address. */
static void sample_through_alias(void)
{
    sample_at(HIGH_ALIAS + (uint64_t)buffer);
}

static uint64_t sample_in_host(void)
{
    uint64_t mdcr = read_sysreg(mdcr_el2) & MDCR_HPMN_MASK;

    write_sysreg(PMSCR_EL2, 0);
    stop_all();
    write_sysreg(mdcr_el2, mdcr | MDCR_E2PB(3));
    run_at(1, sample_through_alias, 0);
    return mdcr;
}

/* KVM's nVHE before b96b0c5de685 */
static bool take_buffer_then_drain(void)
{
    uint64_t mdcr = sample_in_host();

    if (!FAULTY) {
        stop_all();
    }
    USE_WRITE(mdcr_el2, mdcr);
    RUN(DRAIN);
    return buffer[0] == HEADER_PC;
}

/* KVM's nVHE before 07695f7dc1e1 */
static bool take_enabled_buffer(void)
{
    uint64_t mdcr = sample_in_host();

    RUN(DRAIN);
    if (!FAULTY) {
        stop_all();
    }
    USE_WRITE(mdcr_el2, mdcr);
    return true;
}

static bool remap_then_drain(void)
{
    static uint64_t no_mappings[512] PAGE_ALIGNED;
    uint64_t tables = read_sysreg(ttbr1_el1);

    sample_through_alias();
    RUN("isb");
    if (!FAULTY) {
        stop_all();
    }
    USE_WRITE(ttbr1_el1, (uint64_t)no_mappings);
    RUN("isb; tlbi vmalle1; dsb nsh");
    stop_all();
    write_sysreg(ttbr1_el1, tables);
    return buffer[0] == HEADER_PC;
}

static bool sample_and_stop(uint64_t address)
{
    sample_at(address);
    stop_all();
    return buffer[0] == HEADER_PC;
}

static bool map_on_demand(void)
{
    if (!FAULTY) {
        mmu_map(WINDOW(0), buffer, MAP_DATA);
    }
    return sample_and_stop((uint64_t)WINDOW(0));
}

static bool map_read_only(void)
{
    mmu_map(WINDOW(0), buffer, FAULTY ? MAP_CODE : MAP_DATA);
    return sample_and_stop((uint64_t)WINDOW(0));
}

static bool map_a_device(void)
{
    mmu_map(WINDOW(0), FAULTY ? (void *)UART_BASE : buffer, MAP_DATA);
    return sample_and_stop((uint64_t)WINDOW(0));
}

static bool unmap_then_drain(void)
{
    sample_at((uint64_t)mmu_map(WINDOW(0), buffer, MAP_DATA));
    FIX(DRAIN);
    mmu_unmap(WINDOW(0));
    stop_all();
    /* D17.8.3: the fault leaves the pointer at the start of a record. */
    if (read_sysreg(PMBSR_EL1) & PMBSR_DL) {
        bail_out("PMBSR_EL1.DL is set, but no part of a record was written");
    }
    return buffer[0] == HEADER_PC;
}

static void sample_through_window(void)
{
    sample_and_stop((uint64_t)WINDOW(0));
}

/* pKVM, whose host gets its pages at stage 2 only when it faults on them */
static bool map_stage2_on_demand(void)
{
    write_sysreg(PMSCR_EL2, 0);
    modify_sysreg(mdcr_el2, 0, MDCR_E2PB(3));
    mmu_set_stage2_alias(FAULTY ? 0 : GIB | S2_BLOCK | S2_READ | S2_WRITE);
    mmu_map(WINDOW(0), (void *)((uint64_t)buffer + 2 * GIB), MAP_DATA);
    run_at(1, sample_through_window, 0);
    return buffer[0] == HEADER_PC;
}

/* No mistake: these writes to TTBR1 leave the live buffer where it is. */
static bool write_controls_while_sampling(void)
{
    prepare();
    write_sysreg(PMSCR_EL1, PMSCR_EXSPE);
    for (unsigned i = 0; i < 1000; i++) {
        write_sysreg(ttbr1_el1, read_sysreg(ttbr1_el1));
    }
    stop_all();
    return buffer[0] == HEADER_PC;
}

static void allow_non_secure(uint64_t mdcr)
{
    write_sysreg(mdcr_el3, mdcr);
    write_sysreg(PMSCR_EL2, 0);
    modify_sysreg(mdcr_el2, 0, MDCR_E2PB(3));
}

static bool switch_world_then_drain(void)
{
    uint64_t scr = read_sysreg(scr_el3);

    stop_all();
    allow_non_secure(MDCR_NSPB(3));
    run_at(1, sample, 0);
    FIX(DRAIN);
    USE_WRITE(scr_el3, scr & ~SCR_NS);
    RUN(DRAIN);
    write_sysreg(scr_el3, scr);
    return buffer[0] == HEADER_PC;
}

static bool trust_pmscr(void)
{
    set_up((uint64_t)buffer);
    if (!FAULTY) {
        write_sysreg(PMSCR_EL1, 0);
    }
    enable_buffer((uint64_t)buffer);
    work();
    stop_all();
    return buffer[0] == 0;
}

/* This driver writes what the UNKNOWN register may already hold. */
static bool first_filter_then_sample(void)
{
    stop_all();
    write_sysreg(PMSIRR_EL1, INTERVAL);
    write_sysreg(PMSICR_EL1, 0);
    write_sysreg(PMBSR_EL1, 0);
    write_sysreg(PMBLIMITR_EL1, PMBLIMITR_DISCARD | PMBLIMITR_E);
    CAUSE_WRITE(PMSFCR_EL1, 0);
    FIX("isb");
    USE_WRITE(PMSCR_EL1, PMSCR_EXSPE);
    return true;
}

/* Whether anything is sampled depends on when the two writes take effect. */
static bool sample_between_isbs(void)
{
    prepare();
    CAUSE_WRITE(PMSCR_EL1, PMSCR_EXSPE);
    CAUSE_WRITE(PMSCR_EL1, 0);
    RUN("isb");
    FIX(DRAIN);
    return USE_READ(PMBPTR_EL1) == (uint64_t)buffer;
}

static bool trust_event_filter(void)
{
    prepare();
    write_sysreg(PMSFCR_EL1, PMSFCR_FE);
    if (!FAULTY) {
        write_sysreg(PMSEVFR_EL1, 0);
    }
    USE_WRITE(PMSCR_EL1, PMSCR_EXSPE);
    RUN("isb");
    work();
    stop_all();
    return buffer[0] == HEADER_PC;
}

/* Whether the write of a record faults depends on the UNKNOWN pointer. */
static bool trust_pointer(void)
{
    stop_all();
    write_sysreg(PMSFCR_EL1, 0);
    write_sysreg(PMSIRR_EL1, INTERVAL);
    write_sysreg(PMSICR_EL1, 0);
    write_sysreg(PMBSR_EL1, 0);
    if (!FAULTY) {
        write_sysreg(PMBPTR_EL1, buffer);
    }
    enable_buffer((uint64_t)buffer);
    USE_WRITE(PMSCR_EL1, PMSCR_EXSPE);
    RUN("isb");
    work();
    stop_all();
    return buffer[0] == HEADER_PC;
}

static bool trust_owner(void)
{
    power_down();
    if (!FAULTY) {
        write_sysreg(mdcr_el2, 6);
    }
    write_sysreg(PMSCR_EL2, 0);
    USE_WRITE(PMBLIMITR_EL1, PMBLIMITR_DISCARD | PMBLIMITR_E);
    RUN("isb");
    return !(read_sysreg(mdcr_el2) & MDCR_E2PB(3));
}

/* No mistake: the buffer may fill at any point of the loop. */
static bool poll_for_full_buffer(void)
{
    prepare();
    write_sysreg(PMSCR_EL1, PMSCR_EXSPE);
    do {
        RUN(DRAIN);
        work();
        RUN("isb");
    } while (!(read_sysreg(PMBSR_EL1) & PMBSR_S));
    RUN(DRAIN);
    return has_records();
}

static void use_inverted_filter(void)
{
    read_sysreg(PMSNEVFR_EL1);
}

static bool firmware_sets(uint64_t mdcr)
{
    allow_non_secure(FAULTY ? mdcr : MDCR_NSPB(3) | MDCR_ENPMSN);
    modify_sysreg(HDFGRTR_EL2, 0, BIT(62));
    return !catch_at(1, use_inverted_filter, 0);
}

static bool firmware_keeps_buffer(void)
{
    return firmware_sets(MDCR_ENPMSN);
}

static bool firmware_keeps_filter(void)
{
    return firmware_sets(MDCR_NSPB(3));
}

const Driver spe_drivers[] = {
    DRIVER(no_drain), DRIVER(no_isb_before_psb), DRIVER(no_dsb),
    DRIVER(dsb_of_stores_alone), DRIVER(no_isb_after_dsb),
    DRIVER(disable_then_drain), DRIVER(point_then_enable),
    DRIVER(filter_then_start), DRIVER(take_buffer_then_drain),
    DRIVER(take_enabled_buffer), DRIVER(remap_then_drain),
    DRIVER(map_on_demand), DRIVER(map_read_only), DRIVER(map_a_device),
    DRIVER(unmap_then_drain), DRIVER(map_stage2_on_demand),
    DRIVER(write_controls_while_sampling),
    DRIVER(switch_world_then_drain), DRIVER(trust_pmscr),
    DRIVER(firmware_keeps_buffer), DRIVER(firmware_keeps_filter),
    DRIVER(no_isb_after_psb), DRIVER(first_filter_then_sample),
    DRIVER(sample_between_isbs), DRIVER(trust_event_filter),
    DRIVER(trust_pointer), DRIVER(trust_owner), DRIVER(poll_for_full_buffer),
    { 0 },
};
