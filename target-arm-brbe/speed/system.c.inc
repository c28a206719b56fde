/*
 * Short cuts for the system registers that a kernel uses most
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * QEMU checks each access in a helper, and after any write it works out the TB
 * flags again and goes back to its main loop. The accesses in this file stay in
 * generated code wherever those steps could change nothing.
 */

static void gen_goto_tb(DisasContext *s, unsigned tb_slot_idx, int64_t diff);
static void gen_rebuild_hflags(DisasContext *s);

enum {
    MRS_SP_EL0 = 0xd5384100,
    MSR_SP_EL0 = 0xd5184100,
    MRS_DAIF = 0xd53b4220,
    MSR_DAIF = 0xd51b4220,
    MSR_DAIFSET = 0xd50340df,
    MSR_DAIFCLR = 0xd50340ff,
};

#define IS_STORED_IN(ri, field)                                             \
    ((size_t)(ri)->fieldoffset - offsetof(CPUARMState, field) <             \
     sizeof_field(CPUARMState, field))

/*
 * Whether a write to @ri leaves the TB flags and all interrupts as they are, so
 * that handle_sys() need not end the TB
 */
static bool is_inert(DisasContext *s, const ARMCPRegInfo *ri)
{
    return speed_up(s, takes_short_cuts) && !ri->writefn &&
           (IS_STORED_IN(ri, elr_el) || IS_STORED_IN(ri, banked_spsr) ||
            IS_STORED_IN(ri, keys) || IS_STORED_IN(ri, cp15.tpidr_el) ||
            IS_STORED_IN(ri, cp15.tpidrro_el));
}

/* An MRS or MSR of SP_EL0 is UNDEFINED while SP_EL0 is the stack pointer. */
static void gen_check_sp_el0_is_idle(DisasContext *s)
{
    TCGv_i64 pstate = tcg_temp_new_i64();
    DisasLabel idle;

    tcg_gen_ld_i64(pstate, tcg_env, offsetof(CPUARMState, pstate));
    if (speed_up(s, is_long)) {
        tcg_gen_brcondi_i64(TCG_COND_TSTEQ, pstate, PSTATE_SP,
                            speed_retry_label(s));
        return;
    }
    idle = gen_disas_label(s);
    tcg_gen_brcondi_i64(TCG_COND_TSTNE, pstate, PSTATE_SP, idle.label);
    unallocated_encoding(s);
    set_disas_label(s, idle);
    s->base.is_jmp = DISAS_NEXT;
}

static TCGv_i64 gen_read_daif(void)
{
    TCGv_i64 daif = tcg_temp_new_i64();

    tcg_gen_ld_i64(daif, tcg_env, offsetof(CPUARMState, daif));
    return daif;
}

/*
 * Set DAIF to @source & @kept, and end the TB. Go to the main loop only if an
 * interrupt is pending, or if PSTATE.D changes while MDSCR_EL1.SS makes the TB
 * flags depend on D. An interrupt that is raised after the test stops the next
 * TB at its entry.
 */
static void gen_write_daif(DisasContext *s, TCGv_i64 source, uint64_t kept)
{
    TCGv_i64 changed = gen_read_daif();
    TCGv_i64 daif = tcg_temp_new_i64();
    TCGv_i64 mdscr = tcg_temp_new_i64();
    TCGv_i64 pending = tcg_temp_new_i64();
    DisasLabel needs_main_loop = gen_disas_label(s);

    tcg_gen_andi_i64(daif, source, kept);
    tcg_gen_xor_i64(changed, changed, daif);
    tcg_gen_extract_i64(changed, changed, ctz32(PSTATE_D), 1);
    tcg_gen_ld_i64(mdscr, tcg_env, offsetof(CPUARMState, cp15.mdscr_el1));
    tcg_gen_and_i64(changed, changed, mdscr);
    tcg_gen_ld32u_i64(pending, tcg_env, CPU_OFFSET(interrupt_request));
    tcg_gen_or_i64(changed, changed, pending);
    if (speed_up(s, is_long) && !s->btype && speed_may_go_on(s, 4, false)) {
        tcg_gen_brcondi_i64(TCG_COND_NE, changed, 0, speed_retry_label(s));
        tcg_gen_st_i64(daif, tcg_env, offsetof(CPUARMState, daif));
        speed_go_on(s, 4, false);
        return;
    }
    reset_btype(s);
    tcg_gen_st_i64(daif, tcg_env, offsetof(CPUARMState, daif));
    tcg_gen_brcondi_i64(TCG_COND_NE, changed, 0, needs_main_loop.label);
    gen_goto_tb(s, 0, 4);
    set_disas_label(s, needs_main_loop);
    gen_rebuild_hflags(s);
    s->base.is_jmp = DISAS_UPDATE_EXIT;
}

/*
 * Translate MSR DAIFClr, or a DAIFSet that leaves D alone; else return false.
 */
static bool gen_daif_immediate(DisasContext *s)
{
    uint64_t masks = extract32(s->insn, 8, 4) * PSTATE_F;
    uint32_t opcode = deposit32(s->insn, 8, 4, 0);

    if (opcode == MSR_DAIFCLR) {
        gen_write_daif(s, gen_read_daif(), ~masks);
        return true;
    }
    if (opcode == MSR_DAIFSET && !(masks & PSTATE_D)) {
        TCGv_i64 daif = gen_read_daif();

        tcg_gen_ori_i64(daif, daif, masks);
        tcg_gen_st_i64(daif, tcg_env, offsetof(CPUARMState, daif));
        return true;
    }
    return false;
}

/*
 * Before QEMU's decoder: translate an access to SP_EL0 or DAIF, which nothing
 * traps or redirects above EL0. Returns false for any other instruction.
 */
static bool gen_system_short_cut(DisasContext *s)
{
    const size_t sp_el0 = offsetof(CPUARMState, sp_el[0]);
    int rt = extract32(s->insn, 0, 5);

    if (!speed_up(s, takes_short_cuts)) {
        return false;
    }
    switch (s->insn - rt) {
    case MRS_SP_EL0:
        gen_check_sp_el0_is_idle(s);
        tcg_gen_ld_i64(cpu_reg(s, rt), tcg_env, sp_el0);
        return true;
    case MSR_SP_EL0:
        gen_check_sp_el0_is_idle(s);
        tcg_gen_st_i64(cpu_reg(s, rt), tcg_env, sp_el0);
        return true;
    case MRS_DAIF:
        tcg_gen_mov_i64(cpu_reg(s, rt), gen_read_daif());
        return true;
    case MSR_DAIF:
        gen_write_daif(s, cpu_reg(s, rt), PSTATE_DAIF);
        return true;
    default:
        return gen_daif_immediate(s);
    }
}
