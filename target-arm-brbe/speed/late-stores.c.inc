/*
 * Part of TCG's register allocator, for TBs that store globals late
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * TCG has every global in memory at each conditional branch, and at each guest
 * access, which may fault. An access also empties the call-clobbered registers,
 * since its slow path calls a helper.
 *
 * In a TB with stores_late, accesses and branches to side exits are "late
 * points". A global that the TB will overwrite stays in its register there. The
 * allocator notes what is in the registers, and the side exit or the slow path
 * stores that, out of line. A slow path also loads the registers back.
 *
 * A side exit's label must have one use, and no code may fall into it. A detour
 * is a side exit whose code is like a slow path's.
 */

#include "detour.h"

static void temp_allocate_frame(TCGContext *s, TCGTemp *ts);
static inline void temp_dead(TCGContext *s, TCGTemp *ts);
static void tcg_reg_free(TCGContext *s, TCGReg reg, TCGRegSet allocated_regs);

/* A value at a late point, and its place in memory */
typedef struct LateValue {
    struct LateValue *next;
    TCGType type;
    bool is_constant, is_in_reg;
    bool must_store, must_reload;
    TCGReg reg, base;
    intptr_t offset;
    int64_t constant;
} LateValue;

/* A detour's label points to this until the label has its value. */
typedef struct Detour {
    DetourHelper *helper;
    uint32_t argument;
} Detour;

typedef struct LatePoint {
    struct LatePoint *next;
    TCGLabel *side_exit;        /* NULL for an access */
    const tcg_insn_unit *resume;    /* of a detour */
    LateValue *values;
} LatePoint;

static __thread struct {
    const TCGOp *op;            /* the op being allocated */
    LatePoint *side_exits, *detours;
    LatePoint *accesses, **last_access;
    /* Where slow paths keep each register that holds a temporary */
    intptr_t saved_at[TCG_TARGET_NB_REGS];
    TCGRegSet has_place;
    /* The slow path being generated, or NULL, and the code that ends it */
    TCGLabelQemuLdst *slow_path;
    const tcg_insn_unit *restores;
} late;

/* To the rest of TCG, a late point is an op with no special effects. */
static const TCGOpDef late_point_def;

TCGLabel *gen_new_detour(DetourHelper *helper, uint32_t argument)
{
    Detour *detour = tcg_malloc(sizeof(*detour));
    TCGLabel *label = gen_new_label();

    *detour = (Detour) { helper, argument };
    label->present = label->is_side_exit = true;
    label->u.value = (uintptr_t)detour;
    return label;
}

static bool is_late_point(TCGContext *s, const TCGOp *op)
{
    if (!s->gen_tb->stores_late) {
        return false;
    }
    switch (op->opc) {
    case INDEX_op_brcond:
        return arg_label(op->args[3])->is_side_exit;
    case INDEX_op_qemu_ld:
    case INDEX_op_qemu_st:
    case INDEX_op_qemu_ld2:
    case INDEX_op_qemu_st2:
        return true;
    default:
        return false;
    }
}

/*
 * In liveness analysis, between @op's outputs and inputs: keep alive what a
 * late point needs. Returns the definition to go on with, in place of @def.
 */
static const TCGOpDef *late_liveness(TCGContext *s, const TCGOp *op,
                                     const TCGOpDef *def)
{
    if (!is_late_point(s, op)) {
        return def;
    }
    LA_FOR_EACH_USED(ts) {
        if (ts->kind == TEMP_GLOBAL && ts->state == TS_DEAD) {
            ts->state = 0;
            la_reset_pref(ts);
        }
    }
    /* No side exit reads a temporary from the main path. */
    return &late_point_def;
}

static LateValue *late_add_value(LatePoint *point, const TCGTemp *ts)
{
    LateValue *value = tcg_malloc(sizeof(*value));

    *value = (LateValue) {
        .next = point->values, .type = ts->type,
        .is_constant = ts->kind == TEMP_CONST || ts->val_type == TEMP_VAL_CONST,
        .is_in_reg = ts->val_type == TEMP_VAL_REG,
        .reg = ts->reg, .constant = ts->val,
    };
    point->values = value;
    return value;
}

static intptr_t late_place_for(TCGContext *s, TCGReg reg)
{
    if (!tcg_regset_test_reg(late.has_place, reg)) {
        TCGTemp place = { .base_type = TCG_TYPE_I64, .type = TCG_TYPE_I64 };

        temp_allocate_frame(s, &place);
        late.saved_at[reg] = place.mem_offset;
        tcg_regset_set_reg(late.has_place, reg);
    }
    return late.saved_at[reg];
}

/* Note the globals that are newer than memory, and the registers in @lost. */
static LatePoint *late_new_point(TCGContext *s, TCGRegSet lost)
{
    LatePoint *point = tcg_malloc(sizeof(*point));

    *point = (LatePoint) {};
    for (TCGTemp *ts = s->temps; ts < s->temps + s->nb_globals; ts++) {
        if (ts->val_type != TEMP_VAL_MEM && ts->kind == TEMP_GLOBAL) {
            LateValue *value = late_add_value(point, ts);

            value->must_store = !ts->mem_coherent;
            value->must_reload = value->is_in_reg &&
                                 tcg_regset_test_reg(lost, ts->reg);
            value->base = ts->mem_base->reg;
            value->offset = ts->mem_offset;
        }
    }
    for (; lost; lost &= lost - 1) {
        TCGTemp *ts = s->reg_to_temp[tcg_regset_first(lost)];

        if (ts && ts->kind != TEMP_GLOBAL) {
            LateValue *value = late_add_value(point, ts);

            value->must_reload = true;
            if (!value->is_constant) {
                value->must_store = true;
                value->base = s->frame_temp->reg;
                value->offset = late_place_for(s, ts->reg);
            }
        }
    }
    return point;
}

/*
 * Once @op's inputs are in the registers @allocated: if @op is a late point,
 * note the other registers. Returns the definition to go on with.
 */
static const TCGOpDef *late_note_registers(TCGContext *s, const TCGOp *op,
                                           const TCGOpDef *def,
                                           TCGRegSet allocated)
{
    TCGRegSet clobbered = tcg_target_call_clobber_regs & ~s->reserved_regs;
    TCGLabel *label;
    TCGRegSet kept;
    LatePoint *point;

    if (!is_late_point(s, op)) {
        return def;
    }
    label = op->opc == INDEX_op_brcond ? arg_label(op->args[3]) : NULL;
    if (label && !label->u.value) {
        point = late_new_point(s, 0);
        point->side_exit = label;
        point->next = late.side_exits;
        late.side_exits = point;
        return &late_point_def;
    }
    /* A fast path may use any register that cannot hold its address. */
    kept = label ? tcg_target_available_regs[TCG_TYPE_I64] :
           opcode_args_ct(op)[def->nb_oargs + def->nb_iargs - 1].regs;
    for (TCGRegSet left = clobbered & ~kept; left; left &= left - 1) {
        tcg_reg_free(s, tcg_regset_first(left), allocated);
    }
    point = late_new_point(s, clobbered & kept);
    if (label) {
        point->side_exit = label;
        point->next = late.detours;
        late.detours = point;
    } else {
        *late.last_access = point;
        late.last_access = &point->next;
    }
    return &late_point_def;
}

/* Store what @point noted. Leaves the registers in @busy alone. */
static void late_out_stores(TCGContext *s, const LatePoint *point,
                            TCGRegSet busy)
{
    TCGReg scratch = tcg_regset_first(tcg_target_call_clobber_regs &
                                      tcg_target_available_regs[TCG_TYPE_I64] &
                                      ~s->reserved_regs & ~busy);

    for (const LateValue *v = point->values; v; v = v->next) {
        if (v->must_store && v->is_in_reg) {
            tcg_out_st(s, v->type, v->reg, v->base, v->offset);
        }
    }
    /* Constants come last, since they may need the scratch register. */
    for (const LateValue *v = point->values; v; v = v->next) {
        if (v->must_store && !v->is_in_reg &&
            !tcg_out_sti(s, v->type, v->constant, v->base, v->offset)) {
            tcg_out_movi(s, v->type, scratch, v->constant);
            tcg_out_st(s, v->type, scratch, v->base, v->offset);
        }
    }
}

/* Before each op is allocated. After a side exit's label, adds its stores. */
static void late_begin_op(TCGContext *s, const TCGOp *op)
{
    if (!s->gen_tb->stores_late) {
        return;
    }
    if (op == QTAILQ_FIRST(&s->ops)) {
        late.side_exits = late.detours = late.accesses = NULL;
        late.last_access = &late.accesses;
        late.has_place = 0;
    } else if (late.detours && !late.detours->resume) {
        late.detours->resume = tcg_splitwx_to_rx(s->code_ptr);
    } else if (late.op->opc == INDEX_op_set_label) {
        for (LatePoint *point = late.side_exits; point; point = point->next) {
            if (point->side_exit == arg_label(late.op->args[0])) {
                late_out_stores(s, point, 0);
            }
        }
    }
    late.op = op;
}

/*
 * When every register in @candidates is in use: return the set to spill from,
 * which in other TBs is @preferred. Picks the value whose next use is furthest.
 */
static TCGRegSet late_choose_victim(TCGContext *s, TCGRegSet preferred,
                                    TCGRegSet candidates)
{
    const int most_ops = 100;
    const TCGOp *op = late.op;
    bool is_needed_late = false;

    if (!s->gen_tb->stores_late) {
        return preferred;
    }
    for (int n = 0; op && n < most_ops; n++, op = QTAILQ_NEXT(op, link)) {
        const TCGOpDef *def = &tcg_op_defs[op->opc];
        bool is_call = op->opc == INDEX_op_call;
        int outputs = is_call ? TCGOP_CALLO(op) : def->nb_oargs;
        int inputs = is_call ? TCGOP_CALLI(op) : def->nb_iargs;

        is_needed_late |= is_late_point(s, op);
        for (int i = outputs + inputs - 1; i >= 0; i--) {
            TCGTemp *ts = arg_temp(op->args[i]);

            if (ts->val_type != TEMP_VAL_REG ||
                !tcg_regset_test_reg(candidates, ts->reg)) {
                continue;
            }
            if (i < outputs && !is_needed_late && n) {
                /* Nothing will read the value, so it needs no store. */
                ts->mem_coherent = 1;
                return BIT_ULL(ts->reg);
            }
            if (i >= outputs && !tcg_regset_single(candidates)) {
                tcg_regset_reset_reg(candidates, ts->reg);
            } else if (i >= outputs) {
                return candidates;
            }
        }
    }
    /* Of the values that are not needed soon, prefer one that memory has. */
    for (TCGRegSet left = candidates; left; left &= left - 1) {
        TCGTemp *ts = s->reg_to_temp[tcg_regset_first(left)];

        if (ts->mem_coherent || ts->kind == TEMP_CONST) {
            return left & -left;
        }
    }
    return candidates;
}

/* The registers that hold what the access loads or stores */
static TCGRegSet late_data_regs(const TCGLabelQemuLdst *ldst)
{
    bool is_pair = (get_memop(ldst->oi) & MO_SIZE) == MO_128;

    return BIT_ULL(ldst->datalo_reg) |
           (is_pair ? BIT_ULL(ldst->datahi_reg) : 0);
}

/* At the start of any slow path, before the helper's arguments are set */
static void late_out_saves(TCGContext *s, const TCGLabelQemuLdst *ldst)
{
    if (s->gen_tb->stores_late) {
        late_out_stores(s, late.accesses,
                        BIT_ULL(ldst->addr_reg) | late_data_regs(ldst));
    }
}

/* After the arguments, of which the true return address was one */
static void late_return_through_restores(TCGContext *s)
{
    if (s->gen_tb->stores_late && late.restores) {
        late.slow_path->raddr = late.restores;
    }
}

/* Load back what @point noted, but for the registers in @results. */
static void late_out_loads(TCGContext *s, const LatePoint *point,
                           TCGRegSet results)
{
    for (const LateValue *v = point->values; v; v = v->next) {
        if (!v->must_reload || tcg_regset_test_reg(results, v->reg)) {
            continue;
        }
        if (v->is_constant) {
            tcg_out_movi(s, v->type, v->reg, v->constant);
        } else {
            tcg_out_ld(s, v->type, v->reg, v->base, v->offset);
        }
    }
}

static void late_out_resume(TCGContext *s, const tcg_insn_unit *code)
{
    TCGLabel resume = { .has_value = true, .u.value_ptr = code };

    tcg_out_br(s, &resume);
}

/* Generate code that reloads the registers and returns, or return NULL. */
static const tcg_insn_unit *late_out_restores(TCGContext *s,
                                              const TCGLabelQemuLdst *ldst)
{
    tcg_insn_unit *start = s->code_ptr;

    late_out_loads(s, late.accesses, ldst->is_ld ? late_data_regs(ldst) : 0);
    if (s->code_ptr == start) {
        return NULL;
    }
    late_out_resume(s, ldst->raddr);
    return tcg_splitwx_to_rx(start);
}

static void late_out_detour(TCGContext *s, const LatePoint *point)
{
    const Detour *detour = (const Detour *)point->side_exit->u.value;

    tcg_out_label(s, point->side_exit);
    late_out_stores(s, point, 0);
    tcg_out_mov(s, TCG_TYPE_PTR, tcg_target_call_iarg_regs[0], TCG_AREG0);
    tcg_out_movi(s, TCG_TYPE_I32, tcg_target_call_iarg_regs[1],
                 detour->argument);
    tcg_out_movi(s, TCG_TYPE_PTR, tcg_target_call_iarg_regs[2],
                 (uintptr_t)point->resume);
    tcg_out_call(s, (const tcg_insn_unit *)detour->helper, NULL);
    late_out_loads(s, point, 0);
    late_out_resume(s, point->resume);
}

/* As tcg_out_ldst_finalize(). Every access has one slow path, in order. */
static int late_out_slow_paths(TCGContext *s)
{
    QSIMPLEQ_FOREACH(late.slow_path, &s->ldst_labels, next) {
        TCGLabelQemuLdst *ldst = late.slow_path;

        late.restores = late_out_restores(s, ldst);
        if (ldst->is_ld ? !tcg_out_qemu_ld_slow_path(s, ldst) :
                          !tcg_out_qemu_st_slow_path(s, ldst)) {
            return -2;
        }
        if ((void *)s->code_ptr > s->code_gen_highwater) {
            return -1;
        }
        late.accesses = late.accesses->next;
    }
    assert(!late.accesses);
    for (; late.detours; late.detours = late.detours->next) {
        late_out_detour(s, late.detours);
        if ((void *)s->code_ptr > s->code_gen_highwater) {
            return -1;
        }
    }
    return 0;
}
