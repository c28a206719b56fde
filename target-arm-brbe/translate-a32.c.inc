/*
 * Profiling hooks of the A32 and T32 translator, which includes this file
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/* AArch32 is neither recorded nor sampled, but it is counted and traced. */

/* Whether the instruction has one of the forms that count as a return */
static bool is_function_return(DisasContext *s)
{
    uint32_t insn = s->insn;

    if (!s->thumb) {
        return (insn & 0x0fffffff) == 0x012fff1e ||     /* BX LR */
               (insn & 0x0fffffff) == 0x01a0f00e ||     /* MOV PC, LR */
               (insn & 0x0fff8000) == 0x08bd8000 ||     /* POP {..., PC} */
               (insn & 0x0ffff000) == 0x049df000;       /* LDR PC, [SP], #n */
    }
    return insn == 0x4770 || insn == 0x46f7 || (insn & ~0xffU) == 0xbd00 ||
           (insn & 0xffff8000) == 0xe8bd8000 ||
           (insn & 0xffffff00) == 0xf85dfb00;
}

/*
 * INSN_LOAD and INSN_STORE for this instruction. Every AArch32 access is
 * inline, so the emitted ops tell.
 */
static uint32_t emitted_accesses(DisasContext *s)
{
    uint32_t traits = 0;

    for (TCGOp *op = s->base.insn_start; op; op = QTAILQ_NEXT(op, link)) {
        if (op->opc == INDEX_op_qemu_ld || op->opc == INDEX_op_qemu_ld2) {
            traits |= INSN_LOAD;
        }
        if (op->opc == INDEX_op_qemu_st || op->opc == INDEX_op_qemu_st2) {
            traits |= INSN_STORE;
        }
    }
    return traits;
}

/* After a store-exclusive to @address has put its status in register @rd */
static void gen_note_store_exclusive(DisasContext *s, TCGv_i64 address, int rd)
{
    if (profiling(s)) {
        TCGv_i64 failed = tcg_temp_new_i64();

        tcg_gen_extu_i32_i64(failed, cpu_R[rd]);
        gen_profile_store_exclusive(s, address, failed);
    }
}

/* Measure an ISB, and return how the TB must end. */
static DisasJumpType gen_after_isb(DisasContext *s)
{
    if (counts_details(s)) {
        gen_profile_details(s, BIT(DETAIL_ISB));
    }
    if (!reports_isb(s)) {
        return DISAS_TOO_MANY;
    }
    gen_profile_isb(s, NULL);
    return DISAS_UPDATE_EXIT;
}

static bool has_branched(DisasContext *s)
{
    return s->profile.branch.retired;
}

/* Count a taken branch, and keep it for gen_count_skipped_branch(). */
static void gen_count_branch(DisasContext *s, BranchKind kind, int64_t offset)
{
    if (profiling(s)) {
        s->profile.branch = (TBExit) {
            .retired = s->base.num_insns,
            .kind = kind, .taken = true, .offset = offset, .r15 = cpu_R[15],
        };
        gen_profile_exit(s, s->profile.branch);
    }
}

static void gen_count_direct_branch(DisasContext *s, int64_t offset)
{
    gen_count_branch(s, s->condjmp ? BRANCH_CONDITIONAL : BRANCH_DIRECT,
                     offset);
}

/* Count the TB's branch as not taken, where it failed its condition. */
static void gen_count_skipped_branch(DisasContext *s)
{
    if (profiling(s) && has_branched(s)) {
        s->profile.branch.taken = false;
        gen_profile_exit(s, s->profile.branch);
    } else if (profiling(s) && s->profile.ends_with_isb) {
        gen_profile_skipped_isb(s);
    }
}

/* Count an access's details on the path where it failed its condition. */
static void gen_count_skipped_access(DisasContext *s, uint32_t traits)
{
    TCGLabel *passed;

    if (!s->condjmp || !traits || !counts_details(s) ||
        !(s->profile.flags & PROFILE_TB_CLASS_EVENTS)) {
        return;
    }
    passed = gen_new_label();
    tcg_gen_br(passed);
    gen_set_label(s->condlabel.label);
    gen_profile_access_details(traits);
    s->condlabel.label = gen_new_label();
    tcg_gen_br(s->condlabel.label);
    gen_set_label(passed);
}

/* Measure an instruction, on the path where it passed its condition. */
static void gen_profile_insn_end(DisasContext *s)
{
    if (profiling(s) && s->base.is_jmp != DISAS_NORETURN) {
        uint32_t traits = s->profile.traits ?: emitted_accesses(s);
        uint32_t details = aarch32_details(s->insn, s->thumb);

        if (counts_details(s)) {
            gen_profile_details(s, details);
        }
        /* QEMU takes CP15ISB for a write to a register that does nothing. */
        if (reports_isb(s) && (details & BIT(DETAIL_ISB))) {
            gen_profile_isb(s, NULL);
        }
        gen_profile_access(s, traits);
        gen_count_skipped_access(s, traits);
        if (s->profile.models_memory) {
            gen_memory_a32_system(s, cpu_R[extract32(s->insn, 12, 4)]);
        }
    }
    if (s->base.is_jmp == DISAS_JUMP && !has_branched(s)) {
        gen_count_branch(s, is_function_return(s) ? BRANCH_RETURN :
                                                    BRANCH_INDIRECT, 0);
    }
}
