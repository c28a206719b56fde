/*
 * Hands the description of an exit to everything that consumes it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "consumers.h"
#include "gen-counts.h"

typedef struct ConsumerRow {
    ExitConsumer *generate;
    uint32_t flags;             /* called if the TB has any of these */
    bool only_if_taken;
} ConsumerRow;

#define ANY_FLAG UINT32_MAX

/* The order matters: later rows use what earlier rows add to the TBExit. */
static const ConsumerRow consumers[] = {
    { gen_exit_predict, ANY_FLAG },
    { gen_exit_stall, PROFILE_TB_COUNT },
    { gen_exit_brbe, BRBE_TB_RECORD(BIT(BRBE_FLAGS) - 1), true },
    { gen_exit_ete, ETE_TB_LOG },
    { gen_exit_history, HISTORY_TB_RECORD, true },
    { gen_exit_code_counts, PROFILE_TB_COUNT },
    { gen_exit_count, PROFILE_TB_BRANCH_EVENTS },
    { gen_exit_track_target, SPE_TB_TRACK, true },
    { gen_exit_sample, SPE_TB_SAMPLE },
};

/* Give the instructions after the first @retired back to the clock. */
static void gen_give_back(DisasContext *s, unsigned retired)
{
    ProfileDisas *p = &s->profile;

    if (!p->clock.committed) {
        p->clock.committed = tcg_last_op();
    }
    if ((p->flags & PROFILE_TB_COUNT) && retired < s->base.num_insns) {
        tcg_gen_st_i64(clock_gen_read(&p->clock, retired), tcg_env,
                       CLOCK_OFFSET(retired));
    }
}

void gen_profile_exit(DisasContext *s, TBExit exit)
{
    ProfileDisas *p = &s->profile;

    if (exit.place != EXIT_PASSED && !p->clock.committed) {
        p->clock.committed = tcg_last_op();
    }
    for (size_t i = 0; i < ARRAY_SIZE(consumers); i++) {
        const ConsumerRow *row = &consumers[i];

        if ((p->flags & row->flags) && (exit.taken || !row->only_if_taken)) {
            row->generate(s, &exit);
        }
    }
    if (exit.place == EXIT_AT_SIDE) {
        gen_give_back(s, exit.retired);
    }
}

void gen_profile_leave_early(DisasContext *s, unsigned retired)
{
    gen_give_back(s, retired);
    if (s->profile.counts) {
        gen_counts_leave_early(s, retired);
    }
}
