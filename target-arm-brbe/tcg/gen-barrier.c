/*
 * Generated code that reports barriers and system register accesses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "target/arm/cpregs.h"
#include "helper.h"
#include "../isa/system.h"

#define INSN_PSB_CSYNC 0xd503223f

static bool watches_spe(DisasContext *s)
{
    return tracks_barriers(s) && FIELD_EX64_IDREG(s->isar, ID_AA64DFR0, PMSVER);
}

/* A reserved option of DSB acts as SY, except for 0 (SSBB) and 4 (PSSBB). */
static bool is_dsb_of_loads_and_stores(uint32_t insn)
{
    unsigned option = FIELD_EX32(insn, SYSTEM, CRM);

    return (insn & 0xfffff3ff) == 0xd503323f ||
           ((insn & 0xfffff0ff) == 0xd503309f &&
            (option % 4 == 3 || option == 8 || option == 12));
}

void gen_profile_isb(void)
{
    gen_helper_profile_isb(tcg_env);
}

void gen_profile_system_access(DisasContext *s)
{
    tcg_gen_st_i32(tcg_constant_i32(FIELD_EX32(s->insn, SYSTEM, ENCODING)),
                   tcg_env, PROFILE_OFFSET(system_encoding));
    if (watches_spe(s) && may_change_regime(s->insn)) {
        gen_helper_spe_before_regime_write(tcg_env);
    }
}

bool profile_spe_follows(DisasContext *s)
{
    return watches_spe(s) &&
           (s->insn == INSN_PSB_CSYNC || is_dsb_of_loads_and_stores(s->insn) ||
            may_change_regime(s->insn));
}

void gen_profile_spe_follow(DisasContext *s)
{
    uint32_t insn = s->insn;

    if (insn == INSN_PSB_CSYNC) {
        gen_helper_spe_psb(tcg_env);
    } else if (is_dsb_of_loads_and_stores(insn)) {
        gen_helper_spe_dsb(tcg_env);
    } else {
        gen_helper_spe_after_regime_write(tcg_env, tcg_constant_i32(
            ENCODE_AA64_CP_REG(3, FIELD_EX32(insn, SYSTEM, OP1),
                               FIELD_EX32(insn, SYSTEM, CRN),
                               FIELD_EX32(insn, SYSTEM, CRM),
                               FIELD_EX32(insn, SYSTEM, OP2))));
    }
}
