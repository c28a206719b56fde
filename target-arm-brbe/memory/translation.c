/*
 * The memory model's view of the MMU: contexts and table walks
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "translation.h"

FIELD(TWO_RANGE_TCR, AS, 36, 1)

static ARMSecuritySpace space_of(CPUARMState *env, int el)
{
    return el == 3 ? arm_security_space(env) :
                     arm_security_space_below_el3(env);
}

/*
 * The ASID or VMID in @ttbr. Unless @is_wide, the top 8 bits are ignored (for
 * the ASID, D8.16.3.2, I_BZXYN).
 */
static uint16_t identifier_in(uint64_t ttbr, bool is_wide)
{
    return extract64(ttbr, 48, is_wide ? 16 : 8);
}

static uint16_t asid_of(CPUARMState *env, ARMMMUIdx mmu_idx, uint64_t address)
{
    int el = regime_el(mmu_idx);
    uint64_t tcr = regime_tcr(env, mmu_idx);
    bool is_in_ttbr1 = tcr & TTBCR_A1, is_wide = false;

    if (!regime_has_2_ranges(mmu_idx)) {
        return 0;
    }
    if (!regime_using_lpae_format(env, mmu_idx)) {
        return extract64(env->cp15.contextidr_el[1], 0, 8);
    }
    if (arm_el_is_aa64(env, el)) {
        ARMVAParameters range = aa64_va_parameters(env, address, mmu_idx, true,
                                                   false);

        /* With TCR2_ELx.A2, each range has its own ASID (D8.16, R_XPSGZ). */
        is_in_ttbr1 = range.a2 ? range.select : is_in_ttbr1;
        is_wide = FIELD_EX64(tcr, TWO_RANGE_TCR, AS);
    }
    return identifier_in(is_in_ttbr1 ? env->cp15.ttbr1_el[el] :
                                       env->cp15.ttbr0_el[el], is_wide);
}

TlbContext memory_context(CPUARMState *env, ARMMMUIdx mmu_idx, uint64_t address)
{
    int el = regime_el(mmu_idx);
    bool has_vmid = el == 1 && arm_is_el2_enabled(env);
    uint64_t hcr = has_vmid ? arm_hcr_el2_eff(env) : 0;
    uint32_t regime = FIELD_DP32(el, REGIME, SPACE, space_of(env, el));

    if ((regime_sctlr(env, mmu_idx) & SCTLR_M) && !(hcr & (HCR_DC | HCR_TGE))) {
        regime |= R_REGIME_STAGE1_MASK;
    }
    if (hcr & (HCR_DC | HCR_VM)) {
        regime |= R_REGIME_STAGE2_MASK;
    }
    if (has_vmid) {
        bool is_wide = FIELD_EX64(env->cp15.vtcr_el2, VTCR, VS);

        regime = FIELD_DP32(regime, REGIME, VMID,
                            identifier_in(env->cp15.vttbr_el2, is_wide));
    }
    return (TlbContext) { regime, asid_of(env, mmu_idx, address) };
}

/* @attributes are a byte of MAIR, whose top half is 0 for Device memory. */
static bool is_cacheable(unsigned attributes)
{
    const unsigned non_cacheable = 4;
    unsigned outer = attributes >> 4, inner = attributes & 15;

    return outer && (inner ?: outer) != non_cacheable;
}

/* Whether data accesses to the page in @result go through the caches */
static bool is_cached(CPUARMState *env, ARMMMUIdx mmu_idx, TlbContext context,
                      const GetPhysAddrResult *result)
{
    bool has_stage1 = context.regime & R_REGIME_STAGE1_MASK;

    if (has_stage1 && !(regime_sctlr(env, mmu_idx) & SCTLR_C)) {
        return false;
    }
    /* QEMU takes no attributes from short descriptors, so assume cacheable. */
    return (has_stage1 && !regime_using_lpae_format(env, mmu_idx)) ||
           is_cacheable(result->cacheattrs.attrs);
}

bool memory_walk(CPUARMState *env, ARMMMUIdx mmu_idx, uint64_t address,
                 TlbEntry *entry)
{
    TlbContext context = memory_context(env, mmu_idx, address);
    GetPhysAddrResult result = {};
    ARMMMUFaultInfo fault = {};
    unsigned reach, shift;

    if (!get_phys_addr_for_at(env, address, 0, mmu_idx,
                              space_of(env, regime_el(mmu_idx)), &result,
                              &fault)) {
        return false;
    }
    /*
     * With two stages QEMU gives the larger of their page sizes, which need not
     * be physically contiguous. So the entry then maps only the smallest page.
     */
    reach = MAX(result.f.lg_page_size, SMALLEST_PAGE_SHIFT);
    shift = context.regime & R_REGIME_STAGE2_MASK ? SMALLEST_PAGE_SHIFT : reach;
    *entry = (TlbEntry) {
        .page = tlb_untagged(address) >> shift << shift,
        .frame = result.f.phys_addr >> shift << shift,
        .context = context, .shift = shift, .reach = reach,
        .is_global = result.global,
        .is_cached = is_cached(env, mmu_idx, context, &result),
    };
    return true;
}
