/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs annotated code (see annotate.inc) with the PMU and BRBE on from the ERET
 * that enters it to the first instruction of the vector that ends it, and works
 * out from the annotations what they should have seen.
 *
 * A trace is the table of steps that the annotations make. A probe says how to
 * run a trace, and a path is the steps of that run, with real PCs and levels.
 */
#ifndef TRACE_H
#define TRACE_H

#include "runtime.h"
#include "step.h"

typedef struct Step {
    uint64_t pc;
    uint32_t what, el, value;
    bool aarch32;
} Step;

/* Controls of BRBE. */
typedef struct Recording {
    uint64_t brbcr_el1, brbcr_el2, brbfcr;
    uint64_t mdcr_el3;      /* SBRBE, E3BREC and E3BREW */
} Recording;

typedef struct Probe {
    const Step *trace;
    int el;
    bool unmasked;          /* clear DAIF */
    uint64_t spsr;          /* more bits to set */
    uint64_t offset;        /* run an alias of the code, this far away */
    uint64_t arg;
    uint64_t pmcr;
    const Recording *recording;     /* NULL leaves BRBE alone */
} Probe;

/* The probe's own steps come first: it writes PMCR and does an ERET. */
#define ENTRY_STEPS 2

typedef struct Path {
    int length;
    Step steps[1024];       /* steps[length] is the vector that ended it */
    Frame end;
    bool ended_paused;
} Path;

/* probe.c */
/* Returns the steps that @probe should take. Valid until the next call. */
Path *probe_plan(const Probe *probe);
/*
 * Runs @probe from the highest level, and fills in the end of @path, which is
 * from probe_plan(). Returns false, with a diagnostic, if it ends elsewhere.
 */
bool probe_run(const Probe *probe, Path *path);
/* Maps the traces' code again with @attributes. Returns a Probe.offset. */
uint64_t probe_alias(uint64_t attributes);
/* Whether the highest level is EL2, with HCR_EL2.E2H set */
bool in_host(void);
bool have_realm(void);
SecurityState security_state(void);
const char *security_state_name(void);
/* Moves to the next Security state; false once back in Non-secure. */
bool next_security_state(void);
/* The trace in levels.S that visits the most of this machine's levels */
const Step *longest_tour(void);

/* Steps through the subsets of mask, from 0 and back to it. */
static inline uint64_t next_subset(uint64_t subset, uint64_t mask)
{
    return (subset - mask) & mask;
}

/* probe-entry.S */
extern const char probe_vectors[3][0x800];
extern const uint32_t probe_enter[3][16];
extern uint32_t probe_uses_brbe;

typedef struct NamedTrace {
    const char *name;
    const Step *steps;
} NamedTrace;

/* branches.S */
extern const Step direct_branches[], conditions[], compare_branches[];
extern const Step indirect_branches[], pac_branches[], loops[], every_type[];
extern const Step page_crossings[], tagged_targets[], side_exits[], ladder[];
/* instructions.S */
extern const Step memory_accesses[], device_accesses[], hints[];
extern const Step self_modifying[], long_block[], wait_for_timer[];
/* aarch32.S */
#define SCTLR_CP15BEN BIT(5)    /* a32_ordering needs it */
extern const Step a32_and_t32[], a32_ordering[], a32_fault[], t32_fault[];
extern const Step a32_undefined[], a32_bkpt[], a32_wfi[], a32_mrc[];
/* levels.S */
extern const Step tour_from_el1[], tour_from_el2[], tour_from_el3[];
extern const Step tour_from_host[], tour_without_e2h[], smc_from_el1[];

/* catalogue.c: traces that need no set-up and run at any level. */
extern const NamedTrace portable_traces[];

#endif
