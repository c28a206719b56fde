/*
 * Generated code that reports barriers and system register accesses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "target/arm/cpregs.h"
#include "consumers.h"
#include "helper.h"
#include "../isa/system.h"

#define INSN_PSB_CSYNC 0xd503223f
#define INSN_TSB_CSYNC 0xd503225f

static bool watches_spe(DisasContext *s)
{
    return tracks_barriers(s) && FIELD_EX64_IDREG(s->isar, ID_AA64DFR0, PMSVER);
}

static bool watches_trace(DisasContext *s)
{
    return tracks_barriers(s) &&
           FIELD_EX64_IDREG(s->isar, ID_AA64DFR0, TRACEBUFFER);
}

static bool watches_buffers(DisasContext *s)
{
    return watches_spe(s) || watches_trace(s);
}

/* A reserved option of DSB acts as SY, except for 0 (SSBB) and 4 (PSSBB). */
static bool is_dsb_of_loads_and_stores(uint32_t insn)
{
    unsigned option = FIELD_EX32(insn, SYSTEM, CRM);

    return (insn & 0xfffff3ff) == 0xd503323f ||
           ((insn & 0xfffff0ff) == 0xd503309f &&
            (option % 4 == 3 || option == 8 || option == 12));
}

/* The trace unit takes an ISB for a branch to the next instruction (D4.4). */
static TBExit isb_as_exit(DisasContext *s, bool taken)
{
    return (TBExit) {
        .retired = s->base.num_insns, .kind = BRANCH_DIRECT, .taken = taken,
        .offset = 4,
    };
}

void gen_profile_isb(DisasContext *s, TCGv_i64 pc)
{
    TBExit exit = isb_as_exit(s, true);

    /* Log the ISB in a prohibited region too: trace may start after it. */
    if (s->profile.flags & ETE_TB_ENABLED) {
        if (pc) {
            exit.next_pc = tcg_temp_new_i64();
            tcg_gen_addi_i64(exit.next_pc, pc, exit.offset);
        }
        gen_exit_ete(s, &exit);
    }
    s->profile.ends_with_isb = true;
    gen_helper_profile_isb(tcg_env);
}

void gen_profile_skipped_isb(DisasContext *s)
{
    TBExit exit = isb_as_exit(s, false);

    if (s->profile.flags & ETE_TB_LOG) {
        gen_exit_ete(s, &exit);
    }
}

void gen_profile_system_access(DisasContext *s)
{
    tcg_gen_st_i32(tcg_constant_i32(FIELD_EX32(s->insn, SYSTEM, ENCODING)),
                   tcg_env, PROFILE_OFFSET(system_encoding));
    if (watches_buffers(s) && may_change_regime(s->insn)) {
        gen_helper_profile_before_regime_write(tcg_env);
    }
}

bool profile_buffers_follow(DisasContext *s)
{
    if (s->insn == INSN_PSB_CSYNC) {
        return watches_spe(s);
    }
    if (s->insn == INSN_TSB_CSYNC) {
        return watches_trace(s) || (s->profile.flags & ETE_TB_ENABLED);
    }
    return watches_buffers(s) &&
           (is_dsb_of_loads_and_stores(s->insn) || may_change_regime(s->insn));
}

void gen_profile_buffers_follow(DisasContext *s)
{
    uint32_t insn = s->insn;

    if (insn == INSN_PSB_CSYNC) {
        gen_helper_spe_psb(tcg_env);
    } else if (insn == INSN_TSB_CSYNC) {
        gen_helper_ete_tsb(tcg_env);
    } else if (is_dsb_of_loads_and_stores(insn)) {
        gen_helper_profile_dsb(tcg_env);
    } else {
        gen_helper_profile_after_regime_write(tcg_env, tcg_constant_i32(
            ENCODE_AA64_CP_REG(3, FIELD_EX32(insn, SYSTEM, OP1),
                               FIELD_EX32(insn, SYSTEM, CRN),
                               FIELD_EX32(insn, SYSTEM, CRM),
                               FIELD_EX32(insn, SYSTEM, OP2))));
    }
}
