/*
 * One TLB look-up for a long block's neighbouring accesses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Accesses at small offsets from one value, such as SP, form a group. Before
 * the group's first access, one look-up checks that all the group's bytes lie
 * in one page of plain RAM that the TLB holds. Each access is then a host load
 * or store, and cannot fault.
 *
 * If the check fails, a side exit runs the first access in another TB.
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "tcg/tcg-internal.h"
#include "exec/target_page.h"
#include "long-blocks.h"

/* The more bytes, the likelier a group is to cross the end of a page. */
#define MOST_BYTES 256
#define MOST_ACCESSES 32

/* A temporary's value, as a constant's distance from some unknown value */
typedef struct Value {
    unsigned root;
    int64_t offset;
} Value;

typedef struct Access {
    TCGOp *op;
    int64_t offset;
} Access;

typedef struct Group {
    struct Group *next;
    unsigned root, mmu_idx;
    unsigned first_insn;        /* how many of the TB's come before the group */
    bool is_closed, loads, stores;
    int64_t low, end;           /* as offsets from the root */
    unsigned alignment;         /* that the root needs, in bytes */
    unsigned count;
    Access accesses[MOST_ACCESSES];
} Group;

typedef struct Scan {
    Value values[TCG_MAX_TEMPS];
    unsigned roots;
    unsigned first_valid_root;  /* a temporary with a lower root is unknown */
    unsigned insns;
    bool insn_has_effects;      /* so far */
    Group *groups;
} Scan;

static Value value_of(Scan *scan, TCGArg arg)
{
    Value *value = &scan->values[temp_idx(arg_temp(arg))];

    if (value->root < scan->first_valid_root) {
        *value = (Value) { ++scan->roots };
    }
    return *value;
}

static bool is_pair(const TCGOp *op)
{
    return op->opc == INDEX_op_qemu_ld2 || op->opc == INDEX_op_qemu_st2;
}

static bool is_load(const TCGOp *op)
{
    return op->opc == INDEX_op_qemu_ld || op->opc == INDEX_op_qemu_ld2;
}

static TCGArg address_of(const TCGOp *op)
{
    return op->args[1 + is_pair(op)];
}

static MemOpIdx details_of(const TCGOp *op)
{
    return op->args[2 + is_pair(op)];
}

/*
 * The alignment at which plain host accesses do all that @op asks, or 0 if they
 * cannot. Aligned accesses of up to 8 bytes are atomic on any host.
 */
static unsigned alignment_needed(const TCGOp *op)
{
    MemOp memop = get_memop(details_of(op));
    MemOp atom = memop & MO_ATOM_MASK;

    if (HOST_BIG_ENDIAN || (memop & MO_BSWAP) || memop_alignment_bits(memop) ||
        TCGOP_TYPE(op) == TCG_TYPE_I32) {
        return 0;
    }
    if (atom == MO_ATOM_NONE) {
        return 1;
    }
    return !is_pair(op) ? memop_size(memop) :
           atom == MO_ATOM_IFALIGN_PAIR ? 8 : 0;
}

static void scan_access(Scan *scan, TCGOp *op)
{
    Value address = value_of(scan, address_of(op));
    int64_t end = address.offset + memop_size(get_memop(details_of(op)));
    unsigned mmu_idx = get_mmuidx(details_of(op));
    unsigned alignment = alignment_needed(op);
    Group *g;

    if (!alignment || address.offset % alignment) {
        return;
    }
    for (g = scan->groups; g; g = g->next) {
        if (!g->is_closed && g->root == address.root && g->mmu_idx == mmu_idx &&
            g->count < MOST_ACCESSES &&
            MAX(g->end, end) - MIN(g->low, address.offset) <= MOST_BYTES) {
            break;
        }
    }
    if (!g) {
        if (scan->insn_has_effects) {
            return;
        }
        g = tcg_malloc(sizeof(*g));
        *g = (Group) {
            .next = scan->groups, .root = address.root, .mmu_idx = mmu_idx,
            .first_insn = scan->insns - 1, .low = address.offset, .end = end,
        };
        scan->groups = g;
    }
    g->low = MIN(g->low, address.offset);
    g->end = MAX(g->end, end);
    g->alignment = MAX(g->alignment, alignment);
    g->loads |= is_load(op);
    g->stores |= !is_load(op);
    g->accesses[g->count++] = (Access) { op, address.offset };
}

static void forget_all(Scan *scan)
{
    scan->first_valid_root = scan->roots + 1;
    for (Group *g = scan->groups; g; g = g->next) {
        g->is_closed = true;
    }
}

/* The value of @op's first output. Its root is 0 if nothing is known. */
static Value scan_result(Scan *scan, const TCGOp *op)
{
    Value value = {};

    if (TCGOP_TYPE(op) != TCG_TYPE_I64) {
        return value;
    }
    if (op->opc == INDEX_op_mov) {
        value = value_of(scan, op->args[1]);
    } else if (op->opc == INDEX_op_add || op->opc == INDEX_op_sub) {
        const TCGTemp *addend = arg_temp(op->args[2]);

        if (addend->kind == TEMP_CONST && addend->val == (int32_t)addend->val) {
            value = value_of(scan, op->args[1]);
            value.offset += op->opc == INDEX_op_add ? addend->val :
                                                      -addend->val;
        }
    }
    return value;
}

static void scan_op(Scan *scan, TCGOp *op)
{
    bool is_call = op->opc == INDEX_op_call;
    int outputs = is_call ? TCGOP_CALLO(op) : tcg_op_defs[op->opc].nb_oargs;
    Value result = is_call ? (Value) {} : scan_result(scan, op);

    switch (op->opc) {
    case INDEX_op_insn_start:
        scan->insns++;
        scan->insn_has_effects = false;
        return;
    case INDEX_op_qemu_ld:
    case INDEX_op_qemu_st:
    case INDEX_op_qemu_ld2:
    case INDEX_op_qemu_st2:
        scan_access(scan, op);
        scan->insn_has_effects = true;
        break;
    case INDEX_op_call:
        if (!(tcg_call_flags(op) & (TCG_CALL_NO_WG | TCG_CALL_NO_RWG))) {
            forget_all(scan);
        }
        scan->insn_has_effects = true;
        break;
    case INDEX_op_set_label:
    /* TCG would merge two barriers with only host accesses between them. */
    case INDEX_op_mb:
        forget_all(scan);
        break;
    default:
        break;
    }
    scan->insn_has_effects |= !outputs;
    for (int i = 0; i < outputs; i++) {
        TCGTemp *output = arg_temp(op->args[i]);

        scan->values[temp_idx(output)] = result;
        scan->insn_has_effects |= output->kind == TEMP_GLOBAL;
    }
}

/* Return the host's address for the group's first access, or leave the TB. */
static TCGv_ptr gen_look_up(DisasContext *s, const Group *g)
{
    ptrdiff_t tlb = CPU_OFFSET(neg.tlb.f[mmuidx_to_fast_index(g->mmu_idx)]);
    TCGv_i64 address = temp_tcgv_i64(arg_temp(address_of(g->accesses[0].op)));
    int64_t low = g->low - g->accesses[0].offset;
    int64_t last = ((g->end - 1) & -(int64_t)g->alignment) -
                   g->accesses[0].offset;
    TCGv_i64 index = tcg_temp_new_i64(), word = tcg_temp_new_i64();
    TCGv_i64 page = tcg_temp_new_i64();
    TCGv_ptr entry = tcg_temp_new_ptr(), host = tcg_temp_new_ptr();

    /* The lowest byte picks the entry, whose page must hold the highest. */
    tcg_gen_addi_i64(index, address, low);
    tcg_gen_shri_i64(index, index, TARGET_PAGE_BITS - CPU_TLB_ENTRY_BITS);
    tcg_gen_ld_i64(word, tcg_env, tlb + offsetof(CPUTLBDescFast, mask));
    tcg_gen_and_i64(index, index, word);
    tcg_gen_ld_i64(word, tcg_env, tlb + offsetof(CPUTLBDescFast, table));
    tcg_gen_add_i64(index, index, word);
    tcg_gen_trunc_i64_ptr(entry, index);
    tcg_gen_addi_i64(page, address, last);
    tcg_gen_andi_i64(page, page, TARGET_PAGE_MASK | (int)(g->alignment - 1));
    if (g->loads && g->stores) {
        TCGv_i64 other = tcg_temp_new_i64();

        tcg_gen_ld_i64(word, entry, offsetof(CPUTLBEntry, addr_read));
        tcg_gen_ld_i64(other, entry, offsetof(CPUTLBEntry, addr_write));
        tcg_gen_xor_i64(word, word, page);
        tcg_gen_xor_i64(other, other, page);
        tcg_gen_or_i64(word, word, other);
        page = tcg_constant_i64(0);
    } else {
        tcg_gen_ld_i64(word, entry,
                       g->loads ? offsetof(CPUTLBEntry, addr_read) :
                                  offsetof(CPUTLBEntry, addr_write));
    }
    tcg_gen_brcond_i64(TCG_COND_NE, word, page,
                       long_block_resume_label(s, g->first_insn));
    tcg_gen_ld_i64(word, entry, offsetof(CPUTLBEntry, addend));
    tcg_gen_add_i64(word, word, address);
    tcg_gen_trunc_i64_ptr(host, word);
    return host;
}

static void gen_host_access(const TCGOp *op, TCGv_ptr host, int64_t offset)
{
    typedef void Generator(TCGv_i64, TCGv_ptr, tcg_target_long);
    static Generator *const loads[] = {
        [MO_UB] = tcg_gen_ld8u_i64, [MO_SB] = tcg_gen_ld8s_i64,
        [MO_UW] = tcg_gen_ld16u_i64, [MO_SW] = tcg_gen_ld16s_i64,
        [MO_UL] = tcg_gen_ld32u_i64, [MO_SL] = tcg_gen_ld32s_i64,
        [MO_UQ] = tcg_gen_ld_i64,
    };
    static Generator *const stores[] = {
        tcg_gen_st8_i64, tcg_gen_st16_i64, tcg_gen_st32_i64, tcg_gen_st_i64,
    };
    MemOp kind = is_pair(op) ? MO_UQ : get_memop(details_of(op)) & MO_SSIZE;

    for (int half = 0; half <= is_pair(op); half++) {
        (is_load(op) ? loads : stores)[kind](
            temp_tcgv_i64(arg_temp(op->args[half])), host, offset + 8 * half);
    }
}

static void gen_group(DisasContext *s, const Group *g)
{
    TCGv_ptr host;

    tcg_ctx->emit_before_op = g->accesses[0].op;
    host = gen_look_up(s, g);
    for (const Access *a = g->accesses; a < g->accesses + g->count; a++) {
        tcg_ctx->emit_before_op = a->op;
        gen_host_access(a->op, host, a->offset - g->accesses[0].offset);
        tcg_ctx->emit_before_op = NULL;
        tcg_op_remove(tcg_ctx, a->op);
    }
}

void speed_share_tlb_look_ups(DisasContext *s)
{
    Scan scan = { .first_valid_root = 1 };
    TCGOp *op;

    /* Plugins hear only of accesses that go through QEMU's ops. */
    if (s->base.plugin_enabled) {
        return;
    }
    QTAILQ_FOREACH(op, &tcg_ctx->ops, link) {
        scan_op(&scan, op);
    }
    for (const Group *g = scan.groups; g; g = g->next) {
        if (g->count > 1 && long_block_has_temps(s)) {
            gen_group(s, g);
        }
    }
}
