/*
 * The instruction at a record's source address
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/rcu.h"
#include "disas/capstone.h"
#include "system/memory.h"
#include "source.h"
#include "internals.h"
#include "decode.h"
#include "../record.h"

/* From memory only: reading a device could change it. */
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

static bool el0_space_has_changed(CPUARMState *env, unsigned index)
{
    BRBEState *brbe = &env->profile.brbe;

    return brbe->el0_ttbr != brbe_el0_ttbr(env) ||
           index >= ring_next_number(&brbe->ring) - brbe->el0_first_record;
}

/* Whether what is in memory now could have made the record */
static bool explains_record(CPUARMState *env, const BRBERecord *r,
                            uint32_t insn)
{
    unsigned type = brbinf_type(r->inf);
    int64_t offset = r->target - r->source;

    if (type == BRBE_CALL) {
        return read_instruction(env, r->source_el, r->source - 4, &insn) &&
               a64_is_system_call(insn);
    }
    if (type & BRBE_TYPE_IS_EXCEPTION) {
        return true;
    }
    return a64_branch_type(insn, &offset) == type &&
           r->source + offset == r->target;
}

/* Capstone 4 knows none of the following three kinds. */

static char *format_authenticated(uint32_t insn)
{
    static const char *const names[8] = { "br", "blr", "ret", [4] = "eret" };
    unsigned opc = insn_bits(insn, 21, 3);
    unsigned rn = insn_bits(insn, 5, 5), rm = insn_bits(insn, 0, 5);
    char key = insn_bits(insn, 10, 1) ? 'b' : 'a';

    if (opc > 1) {
        return g_strdup_printf("%sa%c", names[opc], key);
    }
    if (!insn_bits(insn, 24, 1)) {
        return g_strdup_printf("%sa%cz x%u", names[opc], key, rn);
    }
    return rm == 31 ? g_strdup_printf("%sa%c x%u, sp", names[opc], key, rn) :
                      g_strdup_printf("%sa%c x%u, x%u", names[opc], key,
                                      rn, rm);
}

static char *format_compare_and_branch(uint32_t insn, uint64_t target)
{
    static const char *const conditions[2][8] = {
        { "gt", "ge", "hi", "hs", "?", "?", "eq", "ne" },
        { "gt", "lt", "hi", "lo", "?", "?", "eq", "ne" },
    };
    static const char *const sizes[4] = { "", "?", "b", "h" };
    bool immediate = insn_bits(insn, 24, 1);
    const char *condition = conditions[immediate][insn_bits(insn, 21, 3)];
    char width = insn >> 31 ? 'x' : 'w';
    unsigned rt = insn_bits(insn, 0, 5);

    if (immediate) {
        return g_strdup_printf("cb%s %c%u, #%u, #0x%" PRIx64, condition, width,
                               rt, insn_bits(insn, 15, 6), target);
    }
    return g_strdup_printf("cb%s%s %c%u, %c%u, #0x%" PRIx64,
                           sizes[insn_bits(insn, 14, 2)], condition, width, rt,
                           width, insn_bits(insn, 16, 5), target);
}

static char *format_consistent_branch(uint32_t insn, uint64_t target)
{
    static const char conditions[] = "eqnehslomiplvsvchilsgeltgtlealnv";

    return g_strdup_printf("bc.%.2s #0x%" PRIx64,
                           &conditions[(size_t)insn_bits(insn, 0, 4) * 2],
                           target);
}

static char *format_with_capstone(uint32_t insn, uint64_t address)
{
    char *text = NULL;
#ifdef CONFIG_CAPSTONE
    uint32_t code = cpu_to_le32(insn);
    cs_insn *decoded;
    csh handle;

    if (cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &handle) != CS_ERR_OK) {
        return NULL;
    }
    if (cs_disasm(handle, (uint8_t *)&code, sizeof(code), address, 1,
                  &decoded)) {
        text = g_strchomp(g_strjoin(" ", decoded->mnemonic, decoded->op_str,
                                    NULL));
        cs_free(decoded, 1);
    }
    cs_close(&handle);
#endif
    return text;
}

/* Where those formats print register 31, it is the zero register. */
static char *name_zero_registers(char *text)
{
    for (char *at = strstr(text, "31"); at; at = strstr(at + 1, "31")) {
        if ((at[-1] == 'x' || at[-1] == 'w') && at[-2] == ' ') {
            at[0] = 'z';
            at[1] = 'r';
        }
    }
    return text;
}

static char *disassemble(uint32_t insn, uint64_t address)
{
    int64_t offset = 0;

    if (a64_branch_type(insn, &offset) != NOT_A_BRANCH) {
        if (a64_is_register_branch(insn) && insn_bits(insn, 11, 1)) {
            return name_zero_registers(format_authenticated(insn));
        }
        if (a64_is_compare_and_branch(insn)) {
            return name_zero_registers(
                format_compare_and_branch(insn, address + offset));
        }
        if ((insn & 0xff000010) == 0x54000010) {
            return format_consistent_branch(insn, address + offset);
        }
    }
    return format_with_capstone(insn, address) ?:
           g_strdup_printf(".inst 0x%08x", insn);
}

void brbe_describe_source(CPUARMState *env, unsigned index,
                          BrbeRecordInfo *info)
{
    BRBERecord r = brbe_record(env, index);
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
        info->instruction = disassemble(insn, r.source);
    }
}
