/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The machine that repeats, as the rest of QEMU sees it. Its CPUs take turns on
 * one thread, and all that the guest sees follows from its ticks: a tick is an
 * instruction that retires, or an exception that takes an instruction's place.
 */
#ifndef BRBE_TURNS_H
#define BRBE_TURNS_H

/* Whether the command line has -accel tcg,turns=on */
extern bool turns_enabled;
void turns_add_properties(ObjectClass *accel);

/*
 * The target counts the ticks, on the clock that its counters use. QEMU's
 * icount would be a second count in every TB.
 */
typedef struct TurnsCounter {
    bool (*can_count)(CPUState *cpu);
    void (*set_ticks_left)(CPUState *cpu, int64_t ticks);
    int64_t (*ticks_left)(CPUState *cpu);
} TurnsCounter;

extern const TurnsCounter *turns_counter;

/* Replaces the operations of TCG's single thread, if turns are enabled. */
void turns_install(AccelOpsClass *ops);

/* Nanoseconds for TCG's own tuning, which must not follow the host's clock */
int64_t turns_tuning_clock(void);

/* Starts gdb's reverse-stepi or reverse-continue, for when the machine runs. */
bool turns_reverse(bool steps);

/* The rest is for the running CPU. */

/* It spins: ends its turn after this instruction, which must end its TB. */
void turns_give_way(void);

/* The ticks that @cpu may still run, whether or not turns are enabled */
int64_t icount_or_turn_left(CPUState *cpu);

/* Whether something else has to happen before @cpu's next tick */
bool turns_tick_must_wait(CPUState *cpu);

/*
 * A seed picks some loads and stores as sites, where a turn is likely to end.
 * Returns the site's number for turns_pass_site(), or -1. @identity must not
 * depend on the address at which the instruction is mapped.
 */
int turns_find_site(uint64_t identity);
void turns_pass_site(unsigned site);

#endif
