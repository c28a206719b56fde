/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts a scenario into a CPU's System registers. */
#include "cpu.h"
#include "stub.h"

#define TCR2_EL2        S3_4_C2_C0_3
#define PIRE0_EL2       S3_4_C10_C2_2
#define PIR_EL2         S3_4_C10_C2_3
#define PIR_EL3         S3_6_C10_C2_3
#define S2PIR_EL2       S3_4_C10_C2_5
#define GCSCR_EL2       S3_4_C2_C5_0
#define GCSCR_EL3       S3_6_C2_C5_0

#define GCSCR_STREN     BIT(9)
#define HCR_FB          BIT(9)
#define SPSR_PAN        BIT(22)
#define TCR_CACHEABLE   BITS(0x35, 8)
#define SIZE_52_BITS    6
#define TCR_RES1        BIT(31)

/* Unused RAM */
#define SWEPT           (RAM_START + 4 * POOL_SIZE)

static uint64_t program_root;

/* T0SZ to TG0, which every translation control register starts with */
static uint64_t lower_fields(const Format *format)
{
    return (64 - format->input_bits) | TCR_CACHEABLE |
           BITS(format->page_shift == 14 ? 2 : format->page_shift == 16, 14);
}

static uint64_t one_range_fields(const Format *format)
{
    return lower_fields(format) | BITS(SIZE_52_BITS, 16) | TCR_RES1 |
           BITS(format->ha, 21) | BITS(format->hd, 22) | BITS(format->ds, 32);
}

static uint64_t one_range_tcr(const Cpu *cpu, const Format *format)
{
    return one_range_fields(format) | BITS(cpu->tbi[LOWER], 20) | BIT(23) |
           BITS(cpu->tbid[LOWER], 29);
}

static uint64_t two_range_tcr(const Cpu *cpu)
{
    const Format *lower = &scenario.stage1[LOWER];
    const Format *upper = &scenario.stage1[UPPER];
    unsigned tg1 = upper->page_shift == 12 ? 2 :
                   upper->page_shift == 14 ? 1 : 3;

    return lower_fields(lower) |
           BITS((64 - upper->input_bits) | TCR_CACHEABLE, 16) | BITS(tg1, 30) |
           BITS(scenario.a1, 22) | BITS(SIZE_52_BITS, 32) |
           BITS(scenario.wide_asids, 36) |
           BITS(cpu->tbi[LOWER], 37) | BITS(cpu->tbi[UPPER], 38) |
           BITS(lower->ha, 39) | BITS(lower->hd, 40) |
           BITS(cpu->tbid[LOWER], 51) | BITS(cpu->tbid[UPPER], 52) |
           BITS(lower->ds || upper->ds, 59);
}

static uint64_t tcr2(void)
{
    return BITS(scenario.stage1[LOWER].is_indirect, 1) | BITS(scenario.a2, 16) |
           BITS(scenario.stage1[LOWER].fng, 17) |
           BITS(scenario.stage1[UPPER].fng, 18);
}

/* SL0 and SL2 */
static uint64_t start_level_fields(const Format *format)
{
    if (format->start_level < 0) {
        return BIT(33);
    }
    return BITS(((format->page_shift == 12 ? 2 : 3) - format->start_level) & 3,
                6);
}

static void install_stage2(const Format *format)
{
    write_sysreg(vtcr_el2, one_range_fields(format) |
                 start_level_fields(format) | BITS(scenario.wide_vmids, 19) |
                 BITS(format->is_indirect, 36));
    write_sysreg(vstcr_el2, (lower_fields(format) & ~TCR_CACHEABLE) |
                 start_level_fields(format) | TCR_RES1);
    write_sysreg(S2PIR_EL2, format->rights[0]);
    modify_sysreg(hcr_el2, 0, HCR_VM);
}

static void install_el3(uint64_t tcr, uint64_t root)
{
    modify_sysreg(sctlr_el3, SCTLR_M, 0);
    write_sysreg(tcr_el3, tcr);
    write_sysreg(ttbr0_el3, root);
    mmu_flush();
    modify_sysreg(sctlr_el3, 0, SCTLR_M);
}

static const Format program_format = {
    .page_shift = 12, .input_bits = 39, .start_level = 1,
};

static void install_program_tables(void)
{
    install_el3(one_range_tcr(&(Cpu) { 0 }, &program_format), program_root);
}

void cpu_start(Cpu *cpu)
{
    static uint64_t root[512] PAGE_ALIGNED;
    static Pool pool = { .base = (uint64_t)root };
    static Tree tree;

    if (cpu->index == 0) {
        tree_init(&tree, &program_format, &pool);
        map_program(&tree, 1);
        program_root = tree.root;
    }
    install_program_tables();
    write_sysreg(GCSCRE0_EL1, GCSCR_STREN);
    write_sysreg(GCSCR_EL1, GCSCR_STREN);
    write_sysreg(GCSCR_EL2, GCSCR_STREN);
    write_sysreg(GCSCR_EL3, GCSCR_STREN);
    write_sysreg(pmccfiltr_el0, PMEVTYPER_NSH);
    write_sysreg(pmcntenset_el0, PMU_CYCLE_BIT);
    if (has_memory_model()) {
        write_sysreg(pmevtyper0_el0,
                     L1D_CACHE_REFILL | PMEVTYPER_NSH | PMEVTYPER_M);
        write_sysreg(pmcntenset_el0, BIT(0));
    }
    cpu_leave_scenario(cpu);
}

static uint64_t spsr_with(int el, bool pan)
{
    return spsr_for(el) | (pan ? SPSR_PAN : 0);
}

/*
 * Grows QEMU's TLBs to cpu->tlb_size: a flush doubles the size of a TLB that is
 * full. The MMU must be off.
 */
static void grow_tlbs(const Cpu *cpu)
{
    int el = regime_el();

    for (unsigned pages = 64; pages < cpu->tlb_size; pages *= 2) {
        stub_run(pages, SWEPT, (uint64_t)stub_sweep, spsr_with(el, false));
        stub_run(pages, SWEPT, (uint64_t)stub_sweep, spsr_with(el, true));
        stub_run(pages, SWEPT, (uint64_t)stub_sweep_unprivileged,
                 spsr_with(el, false));
        mmu_flush();
    }
}

static void install_regime(const Cpu *cpu)
{
    const Format *format = &scenario.stage1[LOWER];
    uint64_t tcr = regime_has_el0() ? two_range_tcr(cpu) :
                                      one_range_tcr(cpu, format);
    uint64_t sctlr = SCTLR_M | (scenario.epan ? SCTLR_EPAN : 0);

    if (regime_el() == 1) {
        write_sysreg(tcr_el1, tcr);
        write_sysreg(TCR2_EL1, tcr2());
        write_sysreg(PIR_EL1, format->rights[0]);
        write_sysreg(PIRE0_EL1, format->rights[1]);
        write_sysreg(vbar_el1, scenario.stub_address);
        modify_sysreg(sctlr_el1, 0, sctlr);
    } else if (regime_el() == 2) {
        write_sysreg(tcr_el2, tcr);
        write_sysreg(TCR2_EL2, tcr2());
        write_sysreg(PIR_EL2, format->rights[0]);
        write_sysreg(PIRE0_EL2, format->rights[1]);
        write_sysreg(vbar_el2, scenario.stub_address);
        modify_sysreg(sctlr_el2, 0, sctlr);
    } else {
        write_sysreg(PIR_EL3, format->rights[0]);
        install_el3(tcr | BITS(format->is_indirect, 35),
                    stage1_tree(cpu->world, LOWER, 0)->root);
    }
}

void cpu_enter_scenario(Cpu *cpu)
{
    modify_sysreg(hcr_el2, HCR_E2H | HCR_TGE | HCR_FB,
                  (scenario.e2h ? HCR_E2H : 0) | (scenario.fb ? HCR_FB : 0) |
                  (scenario.regime == EL2_AND_0 ? HCR_TGE : 0));
    write_sysreg(pmcr_el0, cpu->counts ? PMCR_E | PMCR_LC : 0);
    grow_tlbs(cpu);
    if (scenario.regime == TWO_STAGES) {
        install_stage2(&scenario.stage2);
    } else {
        write_sysreg(vtcr_el2, TCR_RES1 | BITS(scenario.wide_vmids, 19));
    }
    install_regime(cpu);
    /* A TLBI acts on one Security state. */
    for (unsigned i = 0; i < scenario.world_count; i++) {
        set_security_state(scenario.worlds[i].state);
    }
    cpu_switch(cpu);
    mmu_flush();
}

void cpu_leave_scenario(Cpu *cpu)
{
    cpu->recent_count = 0;
    if (scenario.regime == EL3_ALONE) {
        install_program_tables();
    }
    modify_sysreg(hcr_el2, HCR_VM, 0);
    modify_sysreg(sctlr_el1, SCTLR_M | SCTLR_EPAN, 0);
    modify_sysreg(sctlr_el2, SCTLR_M | SCTLR_EPAN, 0);
    write_sysreg(vbar_el1, stub);
    write_sysreg(vbar_el2, stub);
    mmu_flush();
}

/* The top byte of an 8-bit ASID or VMID is ignored, so vary it by CPU. */
static uint64_t identifier(const Cpu *cpu, uint16_t value, bool is_wide)
{
    return BITS(is_wide ? value : value | cpu->index << 8, 48);
}

static uint64_t ttbr(const Cpu *cpu, Half half)
{
    uint64_t root = stage1_tree(cpu->world, half, cpu->space[half])->root;

    if (!regime_has_el0() || !(scenario.a2 || half == scenario.a1)) {
        return root;
    }
    return root | identifier(cpu, scenario.asids[cpu->space[half]],
                             scenario.wide_asids);
}

void cpu_switch(const Cpu *cpu)
{
    const World *world = cpu->world;

    modify_sysreg(scr_el3, SCR_NS | SCR_NSE, scr_for(world->state));
    if (regime_el() == 1) {
        uint64_t root = scenario.regime == TWO_STAGES ? world->stage2.root : 0;

        write_sysreg(vttbr_el2,
                     root | identifier(cpu, world->vmid, scenario.wide_vmids));
        write_sysreg(vsttbr_el2, root);
        write_sysreg(ttbr0_el1, ttbr(cpu, LOWER));
        write_sysreg(ttbr1_el1, ttbr(cpu, UPPER));
    } else if (regime_el() == 2) {
        write_sysreg(ttbr0_el2, ttbr(cpu, LOWER));
        write_sysreg(ttbr1_el2, regime_has_el0() ? ttbr(cpu, UPPER) : 0);
    }
}

uint64_t cpu_run(int el, bool pan, const void *routine, uint64_t x0,
                 uint64_t x1)
{
    uint64_t address = (uint64_t)routine;

    /* Above the regime, and at EL3, the stub runs where it was loaded. */
    if (el <= regime_el() && el < 3) {
        address += scenario.stub_address - (uint64_t)stub;
    }
    return stub_run(x0, x1, address, spsr_with(el, pan));
}
