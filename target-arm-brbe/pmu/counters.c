/*
 * The exact PMU: counters that follow retired instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/main-loop.h"
#include "cpu.h"
#include "internals.h"
#include "counters.h"
#include "../operation.h"
#include "../spe/spe.h"
#include "../tcg/profile-helper.h"

#define CYCLE_COUNTER 31
#define CYCLE_DIVISOR 64
/* Far enough never to come, and near enough not to wrap a total */
#define NEVER (1ULL << 62)

enum {
    SW_INCR = 0x00,
    CPU_CYCLES = 0x11,
    CHAIN = 0x1e,
    SAMPLE_POP = 0x4000,
    SAMPLE_COLLISION = 0x4003,
    NO_SOURCE = PMU_SOURCE_COUNT,
};

static const struct {
    uint16_t number;
    uint8_t source;
    ProfileProperty needs;
} events[] = {
    { CPU_CYCLES, PMU_INSN, PROP_PMU_EXACT },
    { 0x08, PMU_INSN, PROP_PMU_EXACT },             /* INST_RETIRED */
    { 0x21, PMU_BRANCH, PROP_PMU_EXACT },           /* BR_RETIRED */
    { 0x10, PMU_BRANCH_MISS, PROP_PMU_EXACT },      /* BR_MIS_PRED */
    { 0x22, PMU_BRANCH_MISS, PROP_PMU_EXACT },      /* BR_MIS_PRED_RETIRED */
    { 0x12, PMU_BRANCH, PROP_PMU_EXACT },           /* BR_PRED */
    { 0x0c, PMU_BRANCH_TAKEN, PROP_PMU_EXACT },     /* PC_WRITE_RETIRED */
    { 0x0d, PMU_BRANCH_DIRECT, PROP_PMU_EXACT },    /* BR_IMMED_RETIRED */
    { 0x0e, PMU_BRANCH_RETURN, PROP_PMU_EXACT },    /* BR_RETURN_RETIRED */
    { 0x06, PMU_LOAD, PROP_PMU_EXACT },             /* LD_RETIRED */
    { 0x07, PMU_STORE, PROP_PMU_EXACT },            /* ST_RETIRED */
    { 0x13, PMU_LOAD_OR_STORE, PROP_PMU_EXACT },    /* MEM_ACCESS */
    { 0x09, PMU_EXCEPTION, PROP_PMU_EXACT },        /* EXC_TAKEN */
    { 0x0a, PMU_EXCEPTION_RETURN, PROP_PMU_EXACT }, /* EXC_RETURN */
    { SW_INCR, NO_SOURCE, PROP_PMU_EXACT },
    { CHAIN, NO_SOURCE, PROP_PMU_EXACT },
    { 0x811f, PMU_RECORD, PROP_BRBE },              /* BRB_FILTRATE */
    { SAMPLE_POP, PMU_INSN, PROP_SPE },
    { 0x4001, PMU_SAMPLE, PROP_SPE },               /* SAMPLE_FEED */
    { 0x4002, PMU_SAMPLE_KEPT, PROP_SPE },          /* SAMPLE_FILTRATE */
    /* A sample takes one cycle, so none is ever in the way of the next. */
    { SAMPLE_COLLISION, NO_SOURCE, PROP_SPE },
};

void pmu_exact_advertise(ARMCPU *cpu)
{
    uint64_t pmceid[2] = {};

    for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
        unsigned number = events[i].number;

        /* PMCEID has bits for 0 to 0x3f, and for 0x4000 to 0x403f above. */
        if (cpu->profile.prop[events[i].needs] && !(number & ~0x403f)) {
            pmceid[extract32(number, 5, 1)] |=
                BIT_ULL(number % 32 + (number & 0x4000 ? 32 : 0));
        }
    }
    cpu->pmceid0 = pmceid[0];
    cpu->pmceid1 = pmceid[1];
}

static unsigned event_source(CPUARMState *env, unsigned number)
{
    if (number == SAMPLE_POP && !env->profile.spe.tb_flags) {
        return NO_SOURCE;
    }
    for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
        if (events[i].number == number) {
            return events[i].source;
        }
    }
    return NO_SOURCE;
}

static uint32_t source_tb_flags(PMUSource source)
{
    switch (source) {
    case PMU_BRANCH_MISS:
        return PROFILE_TB_BRANCH_EVENTS | PROFILE_TB_PREDICT;
    case PMU_BRANCH:
    case PMU_BRANCH_TAKEN:
    case PMU_BRANCH_DIRECT:
    case PMU_BRANCH_RETURN:
    case PMU_RECORD:
        return PROFILE_TB_BRANCH_EVENTS;
    case PMU_LOAD:
    case PMU_STORE:
    case PMU_LOAD_OR_STORE:
        return PROFILE_TB_MEMORY_EVENTS;
    default:
        return 0;
    }
}

static uint64_t *counter_value(CPUARMState *env, unsigned counter)
{
    return counter == CYCLE_COUNTER ? &env->cp15.c15_ccnt :
                                      &env->cp15.c14_pmevcntr[counter];
}

static bool is_64_bit(CPUARMState *env, unsigned counter)
{
    return counter == CYCLE_COUNTER ? env->cp15.c9_pmcr & PMCRLC :
                                      pmevcntr_is_64_bit(env, counter);
}

static bool is_divided(CPUARMState *env, unsigned counter)
{
    return counter == CYCLE_COUNTER && pmccntr_clockdiv_enabled(env);
}

/* Returns the flags of the counters that overflowed. */
static uint32_t advance(CPUARMState *env, unsigned counter, uint64_t count)
{
    uint64_t *value = counter_value(env, counter);
    bool is_long = is_64_bit(env, counter);
    uint64_t wraps = is_long ? *value + count < count :
                               ((uint32_t)*value + count) >> 32;

    *value += count;
    if (!wraps) {
        return 0;
    }
    if (!is_long && (env->profile.pmu.chained & BIT_ULL(counter + 1))) {
        return BIT(counter) | advance(env, counter + 1, wraps);
    }
    return BIT(counter);
}

static void raise_overflow(CPUARMState *env, uint32_t flags)
{
    if (flags) {
        BQL_LOCK_GUARD();
        env->cp15.c9_pmovsr |= flags;
        pmu_update_irq(env);
    }
}

void pmu_exact_account(CPUARMState *env, uint64_t now)
{
    PMUExactState *pmu = &env->profile.pmu;
    uint32_t overflowed = 0;

    pmu->total[PMU_INSN] = now;
    for (uint32_t left = pmu->running; left; left &= left - 1) {
        unsigned counter = ctz32(left);
        uint64_t total = pmu->total[pmu->source[counter]];
        uint64_t count = total - pmu->accounted[counter];

        pmu->accounted[counter] = total;
        if (is_divided(env, counter)) {
            count += pmu->divided_cycles;
            pmu->divided_cycles = count % CYCLE_DIVISOR;
            count /= CYCLE_DIVISOR;
        }
        overflowed |= advance(env, counter, count);
    }
    raise_overflow(env, overflowed);
}

static uint64_t events_until_overflow(CPUARMState *env, unsigned counter)
{
    uint64_t room = ~*counter_value(env, counter);
    uint64_t count = (is_64_bit(env, counter) ? MIN(room, NEVER) :
                                                (uint32_t)room) + 1;

    if (is_divided(env, counter)) {
        return count * CYCLE_DIVISOR - env->profile.pmu.divided_cycles;
    }
    return count;
}

static void plan_counter(CPUARMState *env, unsigned counter)
{
    PMUExactState *pmu = &env->profile.pmu;
    unsigned number = counter == CYCLE_COUNTER ? CPU_CYCLES :
        env->cp15.c14_pmevtyper[counter] & PMXEVTYPER_EVTCOUNT;
    unsigned source = event_source(env, number);

    if (number == CHAIN && counter % 2) {
        pmu->chained |= BIT(counter);
    }
    if (source == NO_SOURCE) {
        return;
    }
    pmu->running |= BIT(counter);
    pmu->source[counter] = source;
    pmu->accounted[counter] = pmu->total[source];
    pmu->overflow_at[source] =
        MIN(pmu->overflow_at[source],
            pmu->total[source] + events_until_overflow(env, counter));
    pmu->tb_flags |= PROFILE_TB_COUNT | source_tb_flags(source);
}

void pmu_exact_plan(CPUARMState *env, uint64_t now)
{
    PMUExactState *pmu = &env->profile.pmu;
    uint32_t left = env->cp15.c9_pmcnten & pmu_counter_mask(env) &
                    ~spe_frozen_counters(env);

    pmu->total[PMU_INSN] = now;
    pmu->running = 0;
    pmu->chained = 0;
    pmu->tb_flags = 0;
    memset(pmu->overflow_at, 0xff, sizeof(pmu->overflow_at));
    for (; left; left &= left - 1) {
        if (pmu_counter_enabled(env, ctz32(left))) {
            plan_counter(env, ctz32(left));
        }
    }
}

/*
 * A register access ends its TB, and takes effect before it retires. Other
 * threads get here only while the vCPU stands between instructions.
 */
static uint64_t clock_at_access(CPUARMState *env)
{
    return env->profile.clock.retired - on_own_vcpu(env);
}

void pmu_exact_op_start(CPUARMState *env)
{
    pmu_exact_account(env, clock_at_access(env));
}

void pmu_exact_op_finish(CPUARMState *env)
{
    pmu_exact_plan(env, clock_at_access(env));
    profile_publish(env);
}

void pmu_exact_increment(CPUARMState *env, unsigned counter)
{
    if (!(spe_frozen_counters(env) & BIT(counter))) {
        raise_overflow(env, advance(env, counter, 1));
    }
}

void HELPER(profile_count_branch)(CPUARMState *env, uint32_t sources)
{
    pmu_count(env, sources);
}

void HELPER(profile_count_access)(CPUARMState *env, uint32_t operation)
{
    if (operation & OP_LOAD) {
        pmu_count(env, BIT(PMU_LOAD) | BIT(PMU_LOAD_OR_STORE));
    }
    if (operation & OP_STORE) {
        pmu_count(env, BIT(PMU_STORE) | BIT(PMU_LOAD_OR_STORE));
    }
}
