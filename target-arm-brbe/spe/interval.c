/*
 * SPE: choosing the instruction to sample
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The instruction that takes PMSICR_EL1 to 0 is sampled. The next instruction
 * reloads the register and does not count down, so samples are one instruction
 * further apart than the interval (D17.3.4.1).
 */

#include "qemu/osdep.h"
#include "interval.h"
#include "../core/random.h"

#define MIN_INTERVAL 256

void spe_count_down(CPUARMState *env)
{
    SPEState *spe = spe_state(env);
    uint64_t total = profile_total(env, SAMPLE_EVENT(SAMPLE_POPULATION));

    while (spe->accounted < total) {
        uint64_t count = MIN(total - spe->accounted, spe->live->pmsicr);

        if (count) {
            spe->live->pmsicr -= count;
            spe->accounted += count;
        } else {
            spe->live->pmsicr = spe->reload;
            spe->accounted++;
            random_next(&spe->kept.random);
        }
    }
}

void spe_plan_interval(CPUARMState *env, ProfilePlan *plan)
{
    SPEState *spe = spe_state(env);
    uint64_t pmsirr = spe->live->pmsirr;
    uint64_t unsampled;

    spe->reload = MAX(pmsirr & R_PMSIRR_INTERVAL_MASK, MIN_INTERVAL);
    if (FIELD_EX64(pmsirr, PMSIRR, RND)) {
        spe->reload |= random_peek(spe->kept.random) & 0xff;
    }
    unsampled = spe->live->pmsicr ? spe->live->pmsicr - 1 : spe->reload;
    /* QEMU may rerun the instruction in flight: do not sample it twice. */
    if (!unsampled && !spe->flight.active) {
        plan->tb_flags |= SPE_TB_SAMPLE;
    }
    plan_limit(plan, SAMPLE_EVENT(SAMPLE_POPULATION),
               spe->accounted + MAX(unsampled, 1));
}
