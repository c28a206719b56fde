/*
 * Reports of doubtful use of the PMU
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "access.h"
#include "check.h"

static ProfileRule unknown_state = { "unknown-state" };

void pmu_check_reset(CPUARMState *env)
{
    pmu_state(env)->unwritten = (PMUUnwritten) {
        .enabled = pmu_all_counters(env) & ~INSN_COUNTER_BIT,
        .types = pmu_all_counters(env), .pmuacr = true,
    };
}

void pmu_check_access(CPUARMState *env, const ARMCPRegInfo *ri,
                      const char *verb)
{
    const PMURegister *row = register_row(ri);

    if (row->counter == COUNTER_SELECTED) {
        hazard_check_use(env, &(ProfileUse) {
            .subject = ri->name, .verb = verb, .encoding = ENCODING_INDIRECT,
            .word = &pmu_state(env)->live->pmselr, .bits = UINT64_MAX,
        });
    }
    if (pmu_state(env)->unwritten.pmuacr && pmu_is_under_pmuacr(env) &&
        !row->el0_always) {
        profile_report(env, &unknown_state,
                       "%s %s at EL0 with PMUSERENR_EL0.UEN, while PMUACR_EL1 "
                       "is UNKNOWN after reset. First write it.", ri->name,
                       verb);
    }
}

static const char *type_register(unsigned counter)
{
    return counter < CYCLE_COUNTER ? "PMEVTYPER" :
           counter == CYCLE_COUNTER ? "PMCCFILTR_EL0" : "PMICFILTR_EL0";
}

static void check_known_start(CPUARMState *env, const ProfileWrite *write)
{
    PMUState *pmu = pmu_state(env);
    uint64_t pmcr = profile_as_written(env, &pmu->live->pmcr);
    uint64_t enabled = profile_as_written(env, &pmu->live->enabled);
    uint64_t governed = ~profile_el2_counters(env), untyped;

    if (write->word == &pmu->live->pmcr) {
        pmcr = write->set;
    } else {
        enabled = (enabled & ~write->clear) | write->set;
    }
    if (!(pmcr & PMCRE)) {
        return;
    }
    untyped = enabled & pmu->unwritten.types & governed;
    if (pmu->unwritten.enabled & governed) {
        profile_report(env, &unknown_state,
                       "the PMU starts with enables that are UNKNOWN after "
                       "reset. First write 0x%" PRIx64 " to PMCNTENCLR_EL0.",
                       pmu->unwritten.enabled & governed);
    } else if (untyped) {
        profile_report(env, &unknown_state,
                       "counter %d starts with a filter that is UNKNOWN after "
                       "reset. First write its %s.", ctz64(untyped),
                       type_register(ctz64(untyped)));
    }
}

void pmu_check_write(CPUARMState *env, const ProfileWrite *write)
{
    PMUState *pmu = pmu_state(env);
    unsigned counter = pmu_register_counter(env, write->ri);

    if (write->word == &pmu->live->type[counter]) {
        pmu->unwritten.types &= ~BIT_ULL(counter);
    } else if (write->word == &pmu->live->enabled) {
        pmu->unwritten.enabled &= ~(write->set | write->clear);
    } else if (write->word == &pmu->live->pmuacr) {
        pmu->unwritten.pmuacr = false;
    }
    if (write->set && (write->word == &pmu->live->enabled ||
                       write->word == &pmu->live->pmcr)) {
        check_known_start(env, write);
    }
}

void pmu_check_increment(CPUARMState *env, uint64_t counters)
{
    PMURegisters *live = pmu_state(env)->live;
    ProfileUse use = {
        .subject = "PMSWINC_EL0", .verb = "is written",
        .encoding = ENCODING_INDIRECT, .word = &live->enabled, .bits = counters,
    };

    hazard_check_use(env, &use);
    use.word = &live->pmcr;
    use.bits = counters & ~profile_el2_counters(env) ? PMCRE : 0;
    hazard_check_use(env, &use);
    use.bits = UINT64_MAX;
    FOR_EACH_COUNTER(counter, counters) {
        use.word = &live->type[counter];
        hazard_check_use(env, &use);
    }
}
