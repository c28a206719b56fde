/*
 * A64's flags, worked out only when something reads them
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * QEMU works out all four flags at each compare, though most feed one branch.
 * With the speed-ups on, ADDS, SUBS, ANDS and CCMP only note their operands in
 * LazyFlags (layout.h), and a test of the flags compares the operands.
 *
 * Any other instruction that uses the flags finds them in QEMU's NF, ZF, CF and
 * VF, since gen_flags_for_insn() puts code before it that stores them. C code
 * goes through pstate_read() and pstate_write(), which know of LazyFlags.
 */

static TCGv_i64 lazy_form, lazy_left, lazy_right;

/* From a64_translate_init() */
static void add_lazy_flag_globals(void)
{
    lazy_form = tcg_global_mem_new_i64(
        tcg_env, offsetof(CPUARMState, speed.flags.form), "flags_form");
    lazy_left = tcg_global_mem_new_i64(
        tcg_env, offsetof(CPUARMState, speed.flags.left), "flags_left");
    lazy_right = tcg_global_mem_new_i64(
        tcg_env, offsetof(CPUARMState, speed.flags.right), "flags_right");
}

static void know_form(DisasContext *s, unsigned form)
{
    s->speed.flags = (FlagsDisas) {
        .is_known = true, .form = form, .are_handled = true,
    };
}

static void gen_set_form(DisasContext *s, unsigned form)
{
    tcg_gen_movi_i64(lazy_form, form);
    know_form(s, form);
}

static unsigned sized_form(unsigned form, bool is_64_bit)
{
    return form | (is_64_bit ? 0 : FLAGS_32_BIT);
}

/* Bring the flags to FLAGS_STORED. */
static inline void gen_store_flags(DisasContext *s)
{
    const FlagsDisas *f = &s->speed.flags;
    bool is_64_bit = !(f->form & FLAGS_32_BIT);

    if (!f->is_known || f->other_form) {
        gen_speed_store_flags();
        know_form(s, FLAGS_STORED);
        return;
    }
    switch (f->form & ~FLAGS_32_BIT) {
    case FLAGS_STORED:
        return;
    case FLAGS_OF_SUB:
        gen_sub_CC(is_64_bit, tcg_temp_new_i64(), lazy_left, lazy_right);
        break;
    case FLAGS_OF_ADD:
        gen_add_CC(is_64_bit, tcg_temp_new_i64(), lazy_left, lazy_right);
        break;
    default:
        gen_logic_CC(is_64_bit, lazy_left);
    }
    gen_set_form(s, FLAGS_STORED);
}

/* Set @lazy to @operand. A 32-bit operand is kept with a zero upper half. */
static void gen_keep_operand(TCGv_i64 lazy, TCGv_i64 operand, bool is_64_bit)
{
    (is_64_bit ? tcg_gen_mov_i64 : tcg_gen_ext32u_i64)(lazy, operand);
}

/* ADDS or SUBS. The upper half of a 32-bit @result is left to the caller. */
static void gen_addsub_flags(DisasContext *s, bool is_64_bit, bool subtracts,
                             TCGv_i64 result, TCGv_i64 left, TCGv_i64 right)
{
    if (!speed_up(s, is_on)) {
        (subtracts ? gen_sub_CC : gen_add_CC)(is_64_bit, result, left, right);
        return;
    }
    gen_keep_operand(lazy_left, left, is_64_bit);
    gen_keep_operand(lazy_right, right, is_64_bit);
    gen_set_form(s, sized_form(subtracts ? FLAGS_OF_SUB : FLAGS_OF_ADD,
                               is_64_bit));
    (subtracts ? tcg_gen_sub_i64 : tcg_gen_add_i64)(result, left, right);
}

static bool gen_addsub_immediate_flags(DisasContext *s, arg_rri_sf *a,
                                       bool subtracts)
{
    TCGv_i64 left = cpu_reg_sp(s, a->rn);
    TCGv_i64 result = cpu_reg(s, a->rd);
    /* Adding n sets the flags as subtracting -n does, unless n is 0. */
    bool negates = speed_up(s, is_on) && !subtracts && a->imm;

    gen_addsub_flags(s, a->sf, subtracts || negates, result, left,
                     tcg_constant_i64(negates ? -a->imm : a->imm));
    if (!a->sf) {
        tcg_gen_ext32u_i64(result, result);
    }
    return true;
}

/* After ANDS or BICS */
static void gen_logic_flags(DisasContext *s, bool is_64_bit, TCGv_i64 result)
{
    if (!speed_up(s, is_on)) {
        gen_logic_CC(is_64_bit, result);
        return;
    }
    gen_keep_operand(lazy_left, result, is_64_bit);
    gen_set_form(s, sized_form(FLAGS_OF_LOGIC, is_64_bit));
}

static TCGv_i64 gen_signed_operand(TCGv_i64 operand, unsigned form)
{
    TCGv_i64 wide;

    if (!(form & FLAGS_32_BIT)) {
        return operand;
    }
    wide = tcg_temp_new_i64();
    tcg_gen_ext32s_i64(wide, operand);
    return wide;
}

/*
 * Express the condition code @cc as a comparison of c->value with the result.
 * Returns NULL if flags of this @form have no such comparison.
 */
static TCGv_i64 gen_compare_operands(DisasCompare64 *c, int cc, unsigned form)
{
    enum { EQ, CS, MI, VS, HI, GE, GT };
    static const TCGCond comparisons[] = {
        [EQ] = TCG_COND_EQ, [CS] = TCG_COND_GEU, [MI] = TCG_COND_LT,
        [HI] = TCG_COND_GTU, [GE] = TCG_COND_GE, [GT] = TCG_COND_GT,
    };
    unsigned operation = form & ~FLAGS_32_BIT, test = cc / 2;
    TCGv_i64 left = lazy_left, right = tcg_constant_i64(0);

    if (test == VS || test > GT || operation == FLAGS_STORED) {
        return NULL;
    } else if (operation == FLAGS_OF_LOGIC) {
        if (test == CS || test == HI) {
            return NULL;
        }
    } else if (operation == FLAGS_OF_SUB && test != MI) {
        right = lazy_right;
    } else if (test == EQ || test == MI) {
        left = tcg_temp_new_i64();
        (operation == FLAGS_OF_SUB ? tcg_gen_sub_i64 : tcg_gen_add_i64)(
            left, lazy_left, lazy_right);
        gen_keep_operand(left, left, !(form & FLAGS_32_BIT));
    } else {
        return NULL;
    }
    c->cond = cc % 2 ? tcg_invert_cond(comparisons[test]) : comparisons[test];
    c->value = is_signed_cond(c->cond) ? gen_signed_operand(left, form) : left;
    return is_signed_cond(c->cond) ? gen_signed_operand(right, form) : right;
}

/* As gen_compare_operands(), for the flags as they are now */
static TCGv_i64 gen_compare_lazily(DisasContext *s, DisasCompare64 *c, int cc)
{
    FlagsDisas *f = &s->speed.flags;
    TCGv_i64 right, holds;

    if (!speed_up(s, is_on)) {
        return NULL;
    }
    f->are_handled = true;
    right = f->is_known ? gen_compare_operands(c, cc, f->form) : NULL;
    if (!right) {
        gen_store_flags(s);
        return NULL;
    }
    if (!f->other_form) {
        return right;
    }
    holds = tcg_temp_new_i64();
    tcg_gen_setcond_i64(c->cond, holds, c->value, right);
    tcg_gen_movcond_i64(TCG_COND_EQ, holds, lazy_form,
                        tcg_constant_i64(f->form), holds, tcg_constant_i64(
                            a64_condition_holds(f->other_form, cc)));
    *c = (DisasCompare64) { TCG_COND_NE, holds };
    return tcg_constant_i64(0);
}

/* The condition code @cc holds if c->value compares so with the result. */
static TCGv_i64 gen_compare_flags(DisasContext *s, DisasCompare64 *c, int cc)
{
    TCGv_i64 right = gen_compare_lazily(s, c, cc);

    if (!right) {
        right = tcg_constant_i64(0);
        a64_test_cc(c, cc);
    }
    return right;
}

/* Go to @label if the condition code @cc holds. */
static void gen_test_flags(DisasContext *s, int cc, TCGLabel *label)
{
    DisasCompare64 c;
    TCGv_i64 right = gen_compare_lazily(s, &c, cc);

    if (right) {
        tcg_gen_brcond_i64(c.cond, c.value, right, label);
    } else {
        arm_gen_test_cc(cc, label);
    }
}

/* CCMP and CCMN. Returns false if QEMU has to translate the instruction. */
static bool gen_conditional_compare(DisasContext *s, arg_CCMP *a)
{
    bool negates = !a->op && a->imm && a->y;
    unsigned form = sized_form(a->op || negates ? FLAGS_OF_SUB : FLAGS_OF_ADD,
                               a->sf);
    DisasCompare64 c;
    TCGv_i64 right;

    if (!speed_up(s, is_on)) {
        return false;
    }
    right = gen_compare_flags(s, &c, a->cond);
    tcg_gen_movcond_i64(c.cond, lazy_form, c.value, right,
                        tcg_constant_i64(form),
                        tcg_constant_i64(FLAGS_LITERAL | a->nzcv));
    gen_keep_operand(lazy_left, cpu_reg(s, a->rn), a->sf);
    gen_keep_operand(lazy_right, !a->imm ? cpu_reg(s, a->y) :
                     tcg_constant_i64(negates ? -a->y : a->y), a->sf);
    know_form(s, form);
    s->speed.flags.other_form = FLAGS_LITERAL | a->nzcv;
    return true;
}

typedef enum FlagsUse {
    USES_NO_FLAGS,
    REPLACES_FLAGS,             /* writes all four, whatever they were */
    NEEDS_FLAGS,
} FlagsUse;

/* The memory copy and set instructions, RNDR and RNDRRS */
static bool has_helper_that_uses_flags(uint32_t insn)
{
    return (insn & 0xfb200c00) == 0x19000400 ||
           (insn & 0xffffffc0) == 0xd53b2400;
}

/* What the ops of this instruction do with NF, ZF, CF and VF */
static inline FlagsUse use_of_stored_flags(DisasContext *s)
{
    const TCGArg flags[] = {
        tcgv_i32_arg(cpu_NF), tcgv_i32_arg(cpu_ZF),
        tcgv_i32_arg(cpu_CF), tcgv_i32_arg(cpu_VF),
    };
    unsigned written = 0;
    bool may_skip = false;

    for (TCGOp *op = s->base.insn_start; (op = QTAILQ_NEXT(op, link));) {
        const TCGOpDef *def = &tcg_op_defs[op->opc];
        bool is_call = op->opc == INDEX_op_call;
        int outputs = is_call ? TCGOP_CALLO(op) : def->nb_oargs;
        int inputs = is_call ? TCGOP_CALLI(op) : def->nb_iargs;

        may_skip |= def->flags & TCG_OPF_BB_END;
        /* Go backwards, since an op reads its inputs first. */
        for (int arg = outputs + inputs - 1; arg >= 0; arg--) {
            for (int flag = 0; flag < ARRAY_SIZE(flags); flag++) {
                if (op->args[arg] != flags[flag]) {
                    continue;
                }
                if (arg >= outputs && !(written & BIT(flag))) {
                    return NEEDS_FLAGS;
                }
                written |= BIT(flag);
            }
        }
    }
    return !written ? USES_NO_FLAGS :
           written == 0xf && !may_skip ? REPLACES_FLAGS : NEEDS_FLAGS;
}

static inline void gen_flags_for_insn(DisasContext *s)
{
    FlagsDisas *f = &s->speed.flags;

    if (!f->are_handled && !(f->is_known && f->form == FLAGS_STORED)) {
        FlagsUse use = has_helper_that_uses_flags(s->insn) ?
                       NEEDS_FLAGS : use_of_stored_flags(s);

        if (use == REPLACES_FLAGS) {
            gen_set_form(s, FLAGS_STORED);
        } else if (use == NEEDS_FLAGS) {
            tcg_ctx->emit_before_op = QTAILQ_NEXT(s->base.insn_start, link);
            gen_store_flags(s);
            tcg_ctx->emit_before_op = NULL;
        }
    }
    f->are_handled = false;
}
