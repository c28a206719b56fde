/*
 * The memory model's view of the MMU
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "translation.h"

static ARMSecuritySpace space_of(CPUARMState *env, int el)
{
    return el == 3 ? arm_security_space(env) :
                     arm_security_space_below_el3(env);
}

static uint16_t asid_of(CPUARMState *env, ARMMMUIdx mmu_idx)
{
    int el = regime_el(mmu_idx);

    if (!regime_has_2_ranges(mmu_idx)) {
        return 0;
    }
    if (!regime_using_lpae_format(env, mmu_idx)) {
        return extract64(env->cp15.contextidr_el[1], 0, 8);
    }
    return (regime_tcr(env, mmu_idx) & TTBCR_A1 ? env->cp15.ttbr1_el[el] :
                                                  env->cp15.ttbr0_el[el]) >> 48;
}

TlbContext memory_context(CPUARMState *env, ARMMMUIdx mmu_idx)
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
        regime = FIELD_DP32(regime, REGIME, VMID, env->cp15.vttbr_el2 >> 48);
    }
    return (TlbContext) { regime, asid_of(env, mmu_idx) };
}

/* @attributes are in the format of MAIR. */
static bool is_cacheable(unsigned attributes)
{
    const unsigned non_cacheable = 4;
    unsigned outer = attributes >> 4, inner = attributes & 15;

    return outer && (inner ?: outer) != non_cacheable;
}

static bool is_cached(CPUARMState *env, ARMMMUIdx mmu_idx, TlbContext context,
                      const GetPhysAddrResult *result)
{
    bool has_stage1 = context.regime & R_REGIME_STAGE1_MASK;

    if (has_stage1 && !(regime_sctlr(env, mmu_idx) & SCTLR_C)) {
        return false;
    }
    /* QEMU takes no attributes from short descriptors. */
    return (has_stage1 && !regime_using_lpae_format(env, mmu_idx)) ||
           is_cacheable(result->cacheattrs.attrs);
}

bool memory_walk(CPUARMState *env, ARMMMUIdx mmu_idx, uint64_t address,
                 TlbEntry *entry)
{
    TlbContext context = memory_context(env, mmu_idx);
    GetPhysAddrResult result = {};
    ARMMMUFaultInfo fault = {};
    unsigned reach, shift;

    if (!get_phys_addr_for_at(env, address, 0, mmu_idx,
                              space_of(env, regime_el(mmu_idx)), &result,
                              &fault)) {
        return false;
    }
    /* Of two stages QEMU gives the larger size, which need not be one piece. */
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
