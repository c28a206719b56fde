/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The interface of the repeatable scheduler to the rest of QEMU. The CPUs take
 * turns on one thread, and all that the guest sees follows from its ticks: a
 * tick is an instruction that retires, or an exception that takes an
 * instruction's place.
 */
#ifndef BRBE_TURNS_H
#define BRBE_TURNS_H

/* Whether the command line has -accel tcg,turns=on */
extern bool turns_enabled;

/* Adds "turns", and the properties for record and replay, to TCG's class. */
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

/*
 * If turns are enabled, replaces TCG's operations in @ops and opens any
 * journal. Exits if -icount does not suit turns, or the journal is unreadable.
 */
void turns_install(AccelOpsClass *ops);

/*
 * Returns the time in ns by which TCG sizes its TLBs: the host's, or under
 * turns the guest's at the start of the turn, so that the sizes repeat.
 */
int64_t turns_tuning_clock(void);

/*
 * Sets up gdb's reverse-stepi if @steps, or else reverse-continue, to happen
 * when the machine next runs. Always returns true.
 */
bool turns_reverse(bool steps);

/* The remaining functions are for the running CPU. */

/*
 * Call when the CPU spins. If turns are enabled, ends its turn after the
 * present instruction, which must end its TB.
 */
void turns_give_way(void);

/* Returns the ticks that @cpu may still run, under turns or plain icount. */
int64_t icount_or_turn_left(CPUState *cpu);

/*
 * Whether @cpu must leave its loop before its next tick: it has no ticks left,
 * or an exit has been requested. Turns must be enabled.
 */
bool turns_tick_must_wait(CPUState *cpu);

/*
 * A seed picks some loads and stores as sites, where a turn is likely to end.
 * Call while translating an access. Returns the site's number, or -1 for no
 * site. @identity must not depend on where the instruction is mapped.
 */
int turns_find_site(uint64_t identity);

/* Call from the access at @site, which must end its TB. May end the turn. */
void turns_pass_site(unsigned site);

#endif
