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

/* Replaces the operations of TCG's single thread, if turns are enabled. */
void turns_install(AccelOpsClass *ops);

/* Nanoseconds for TCG's own tuning, which must not follow the host's clock */
int64_t turns_tuning_clock(void);

/* Starts gdb's reverse-stepi or reverse-continue, for when the machine runs. */
bool turns_reverse(bool steps);

/* The rest is for the running CPU. */

/* It spins: ends its turn after this instruction, which must end its TB. */
void turns_give_way(void);

/* Whether something else has to happen before @cpu's next tick */
bool turns_tick_must_wait(CPUState *cpu);

/* Counts an exception, in place of @unretired instructions that TCG counted. */
void turns_count_exception(CPUState *cpu, unsigned unretired);

/*
 * A seed picks some loads and stores as sites, where a turn is likely to end.
 * Returns the site's number for turns_pass_site(), or -1. @identity must not
 * depend on the address at which the instruction is mapped.
 */
int turns_find_site(uint64_t identity);
void turns_pass_site(unsigned site);

#endif
