/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The control registers of each exception level. */
#include "internal.h"

#define SCTLR_DEFAULT (SCTLR_M | SCTLR_C | SCTLR_I | SCTLR_DZE | SCTLR_NTWI | \
                       SCTLR_NTWE | SCTLR_SPAN | SCTLR_UCI | SCTLR_ENIB | \
                       SCTLR_ENIA | SCTLR_MSCEN)
#define CPACR_NO_TRAPS      (BITS(3, 16) | BITS(3, 20) | BITS(3, 24))
#define CNTKCTL_NO_TRAPS    0x303
#define CPTR_EL2_NO_TRAPS   0x22ff
#define CPTR_EL3_NO_TRAPS   (BIT(8) | BIT(12))

/* Fine-grained controls that trap when they are 0. */
#define HDFGRTR_BRBE        BITS(7, 59)
#define HDFGWTR_BRBE        BITS(3, 60)
#define HDFGXTR2_PMU        (FGT2_PMICNTR | FGT2_PMICFILTR | FGT2_PMUACR)
#define HFGITR_BRBE_GCS     BITS(0x1f, 55)
#define HFGXTR_GCS_PIE      (BITS(3, 52) | BITS(3, 57))
#define HCRX_MOPS_TCR2_GCS  (BIT(11) | BIT(14) | BIT(22))

#define TCR2_PIE        BIT(1)
#define PERMISSION_GCS  9

int top_el;

int current_el(void)
{
    return read_sysreg(CurrentEL) >> 2;
}

bool have_el(int el)
{
    return el <= top_el && (read_sysreg(id_aa64pfr0_el1) >> 4 * el & 0xf);
}

void set_security_state(SecurityState state)
{
    modify_sysreg(scr_el3, SCR_NS | SCR_NSE, scr_for(state));
    mmu_flush();
}

void set_host_mode(uint64_t hcr_bits)
{
    modify_sysreg(hcr_el2, HCR_E2H | HCR_TGE, hcr_bits);
    write_sysreg(cptr_el2,
                 hcr_bits & HCR_E2H ? CPACR_NO_TRAPS : CPTR_EL2_NO_TRAPS);
    mmu_flush();
}

void gcs_enable_at_el0(uint64_t gcscr)
{
    /* By permission index: MAP_CODE, MAP_DATA; 0 is MAP_PRIVILEGED. */
    uint64_t rights = BITS(0xa, 4 * 1) | BITS(0xc, 4 * 13);

    write_sysreg(PIR_EL1, rights);
    write_sysreg(PIRE0_EL1, rights | PERMISSION_GCS);
    write_sysreg(TCR2_EL1, TCR2_PIE);
    write_sysreg(GCSCRE0_EL1, gcscr);
    mmu_flush();
}

static bool have_fgt2(void)
{
    return (read_sysreg(id_aa64mmfr0_el1) >> 56 & 0xf) >= 2;
}

static void reset_el3(void)
{
    write_sysreg(vbar_el3, vectors_el3);
    write_sysreg(scr_el3, SCR_NS | SCR_RES1 | SCR_HCE | SCR_RW | SCR_APK |
                 SCR_API | SCR_EEL2 | SCR_ATA | SCR_FGTEN | SCR_ECVEN |
                 SCR_HXEN | SCR_GCSEN | SCR_TCR2EN | SCR_PIEN);
    write_sysreg(cptr_el3, CPTR_EL3_NO_TRAPS);
    write_sysreg(mdcr_el3, MDCR_SBRBE(3) | MDCR_SPME);
    if (have_fgt2()) {
        modify_sysreg(scr_el3, 0, SCR_FGTEN2);
        modify_sysreg(mdcr_el3, 0, MDCR_ENPM2);
    }
    mmu_install(3);
    write_sysreg(sctlr_el3, SCTLR_DEFAULT);
}

static void reset_el2(void)
{
    write_sysreg(vbar_el2, vectors_el2);
    write_sysreg(hcr_el2, HCR_RW | HCR_APK | HCR_API | HCR_ATA);
    write_sysreg(HCRX_EL2, HCRX_MOPS_TCR2_GCS);
    write_sysreg(cptr_el2, CPTR_EL2_NO_TRAPS);
    write_sysreg(mdcr_el2, read_sysreg(pmcr_el0) >> 11 & MDCR_HPMN_MASK);
    write_sysreg(cnthctl_el2, 3);
    write_sysreg(cntvoff_el2, 0);
    write_sysreg(HFGRTR_EL2, HFGXTR_GCS_PIE);
    write_sysreg(HFGWTR_EL2, HFGXTR_GCS_PIE);
    write_sysreg(HFGITR_EL2, HFGITR_BRBE_GCS);
    write_sysreg(HDFGRTR_EL2, HDFGRTR_BRBE);
    write_sysreg(HDFGWTR_EL2, HDFGWTR_BRBE);
    if (have_fgt2()) {
        write_sysreg(HDFGRTR2_EL2, HDFGXTR2_PMU);
        write_sysreg(HDFGWTR2_EL2, HDFGXTR2_PMU | FGT2_PMZR);
    }
    mmu_install(2);
    write_sysreg(sctlr_el2, SCTLR_DEFAULT);
}

static void reset_el1(void)
{
    write_sysreg(vbar_el1, vectors_el1);
    write_sysreg(cpacr_el1, CPACR_NO_TRAPS);
    write_sysreg(GCSCR_EL1, 0);
    write_sysreg(GCSCRE0_EL1, 0);
    write_sysreg(TCR2_EL1, 0);
    write_sysreg(mdscr_el1, 0);
    write_sysreg(oslar_el1, 0);
    write_sysreg(cntkctl_el1, CNTKCTL_NO_TRAPS);
    write_sysreg(pmuserenr_el0, PMUSERENR_EN);
    mmu_install(1);
    write_sysreg(sctlr_el1, SCTLR_DEFAULT);
}

void cpu_reset_controls(void)
{
    if (have_el(3)) {
        reset_el3();
    }
    if (have_el(2)) {
        reset_el2();
    }
    reset_el1();
    mmu_flush();
}

void cpu_init(void)
{
    top_el = current_el();
    mmu_init();
    cpu_reset_controls();
}
