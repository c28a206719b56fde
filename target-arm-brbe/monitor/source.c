/*
 * Finding the instruction at a BRBE record's source address
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/rcu.h"
#include "system/memory.h"
#include "source.h"
#include "internals.h"
#include "disassemble.h"
#include "../brbe/state.h"
#include "../core/context.h"
#include "../isa/classify.h"

/*
 * Read *@insn from @address as @el translates it. Returns false unless that is
 * memory: reading a device could change the device.
 */
static bool read_instruction(CPUARMState *env, int el, uint64_t address,
                             uint32_t *insn)
{
    TranslateForDebugResult page;
    hwaddr offset, length = sizeof(*insn);
    AddressSpace *as;
    MemoryRegion *region;

    if (address % sizeof(*insn) ||
        !arm_cpu_get_phys_addr(env, address, &page, profile_regime(env, el))) {
        return false;
    }
    RCU_READ_LOCK_GUARD();
    as = arm_addressspace(env_cpu(env), page.attrs);
    region = address_space_translate(as, page.physaddr, &offset, &length,
                                     false, page.attrs);
    if (!memory_access_is_direct(region, false, page.attrs)) {
        return false;
    }
    *insn = address_space_ldl_le(as, page.physaddr, page.attrs, NULL);
    return true;
}

/* Whether EL0's TTBR0 has changed since record @index was made */
static bool el0_space_has_changed(CPUARMState *env, unsigned index)
{
    BRBEState *brbe = brbe_state(env);

    return brbe->el0_ttbr != brbe_el0_ttbr(env) ||
           index >= ring_next_number(&brbe->ring) - brbe->el0_first_record;
}

/* Whether @word, which is now at the source of @r, could have made @r */
static bool explains_record(CPUARMState *env, const BRBERecord *r,
                            uint32_t word)
{
    unsigned type = brbinf_type(r->inf);
    A64Insn insn = a64_classify(word, false);

    /*
     * An exception's source is its preferred return address (D19.1.5, R_BZCRW),
     * which for SVC, HVC and SMC is the next instruction.
     */
    if (type == BRBE_CALL) {
        return read_instruction(env, r->source_el, r->source - 4, &word) &&
               (a64_classify(word, false).traits & INSN_SYSTEM_CALL);
    }
    if (type & BRBE_TYPE_IS_EXCEPTION) {
        return true;
    }
    if (insn.traits & INSN_ERET) {
        return type == BRBE_ERET;
    }
    return (insn.traits & INSN_BRANCH) &&
           type == brbe_branch_type(insn.branch.kind) &&
           ((insn.traits & INSN_INDIRECT) ||
            r->source + insn.branch.offset == r->target);
}

void brbe_describe_source(CPUARMState *env, unsigned index,
                          BrbeRecordInfo *info)
{
    BRBERecord r = brbe_record(brbe_state(env), index);
    bool moved = r.source_el == 0 && el0_space_has_changed(env, index);
    uint32_t insn;

    info->has_source_status = true;
    if (r.source_el == BRBE_EL_UNKNOWN) {
        info->source_status = BRBE_SOURCE_STATUS_INJECTED;
    } else if (!moved && !read_instruction(env, r.source_el, r.source, &insn)) {
        info->source_status = BRBE_SOURCE_STATUS_UNREADABLE;
    } else if (moved || !explains_record(env, &r, insn)) {
        info->source_status = BRBE_SOURCE_STATUS_REMAPPED;
    } else {
        info->source_status = BRBE_SOURCE_STATUS_OK;
        info->instruction = a64_disassemble(insn, r.source);
    }
}
