/*
 * The state of BRBE, the exact PMU and SPE, together called profiling
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_STATE_H
#define TARGET_ARM_BRBE_STATE_H

/* cpu.h includes this file, so an edit here rebuilds all Arm code. */

typedef enum BRBEUnknown {
    BRBE_UNKNOWN_ZERO,
    BRBE_UNKNOWN_ONES,
    BRBE_UNKNOWN_RANDOM,
} BRBEUnknown;

typedef enum BranchPredictorKind {
    PREDICTOR_STATIC,
    PREDICTOR_DYNAMIC,
} BranchPredictorKind;

typedef enum ProfileProperty {
    PROP_BRBE,
    PROP_BRBE_RECORDS,
    PROP_BRBE_V1P1,
    PROP_BRBE_UNKNOWN,
    PROP_BRBE_CHECK,
    PROP_PMU_EXACT,
    PROP_PREDICTOR,
    PROP_SPE,
    PROP_COUNT,
} ProfileProperty;

/* The part in ARMCPU, which a reset leaves alone */
typedef struct ProfileConfig {
    uint8_t prop[PROP_COUNT];
    uint32_t given;             /* a bit per property that the user set */
    uint64_t random_state;
    struct IRQState *spe_interrupt;
} ProfileConfig;

/* What generated code must do: the value of TBFLAG_ANY.PROFILE */
enum {
    PROFILE_TB_FILTER = 0x3f,   /* a bit per BranchKind to record */
    PROFILE_TB_RECORD = 1 << 6,
    PROFILE_TB_COUNT = 1 << 7,
    PROFILE_TB_BRANCH_EVENTS = 1 << 8,
    PROFILE_TB_MEMORY_EVENTS = 1 << 9,
    PROFILE_TB_PREDICT = 1 << 10,
    PROFILE_TB_SPE = 1 << 11,
    PROFILE_TB_SAMPLE = 1 << 12,
};

/*
 * A TB adds its length to @retired on entry, unless that would pass @limit.
 * If it stops early, what it did not run is taken off again.
 */
typedef struct ProfileClock {
    uint64_t retired;
    uint64_t limit;
    /* The last instruction that might raise an exception without unwinding */
    uint64_t hazard_retired;
    uint32_t hazard_site;
    uint32_t tb_flags;
} ProfileClock;

#define BRBE_MAX_RECORDS 64
/* More than that, since a cycle count needs the record before */
#define BRBE_RING_SLOTS 128

/* A branch as generated code stores it */
typedef struct BRBESlot {
    uint64_t source;
    uint64_t target;
    uint64_t stamp;
    uint32_t tag;
    uint32_t unused;
} BRBESlot;

/* Records are numbered for ever; a number's low bits select its slot. */
typedef struct BRBERing {
    uint64_t head;              /* the next number, times sizeof(BRBESlot) */
    BRBESlot slot[BRBE_RING_SLOTS];
    uint64_t sealed_inf[BRBE_RING_SLOTS];
    uint64_t count_restarted[BRBE_RING_SLOTS];  /* numbers with CCU = 1 */
    uint64_t first_valid;
    uint64_t first_unsealed;
    bool counts_cycles;
    bool marks_mispredicts;
} BRBERing;

typedef struct BRBEState {
    BRBERing ring;
    uint64_t brbcr_el1;
    uint64_t brbcr_el2;
    uint64_t brbfcr;
    uint64_t brbts;
    uint64_t inject_inf;
    uint64_t inject_source;
    uint64_t inject_target;
    uint32_t tb_flags;
    uint32_t frozen_by;         /* the counters that set PAUSED */
    /* EL0's address space, and the first record that was made in it */
    uint64_t el0_ttbr;
    uint64_t el0_first_record;
} BRBEState;

typedef struct BRBECheckState {
    uint64_t stale_below[4];    /* per EL: records from before it went off */
    uint32_t unknown;           /* what still holds its reset value */
    uint32_t unsynchronised;    /* BRBFCR bits changed since the last ISB */
} BRBECheckState;

/* What the PMU's events are counted from */
typedef enum PMUSource {
    PMU_INSN,
    PMU_BRANCH,
    PMU_BRANCH_TAKEN,
    PMU_BRANCH_DIRECT,
    PMU_BRANCH_RETURN,
    PMU_BRANCH_MISS,
    PMU_RECORD,
    PMU_LOAD,
    PMU_STORE,
    PMU_LOAD_OR_STORE,
    PMU_EXCEPTION,
    PMU_EXCEPTION_RETURN,
    PMU_SAMPLE,
    PMU_SAMPLE_KEPT,
    PMU_SOURCE_COUNT,
} PMUSource;

typedef struct PMUExactState {
    uint64_t total[PMU_SOURCE_COUNT];
    uint64_t overflow_at[PMU_SOURCE_COUNT];
    uint64_t accounted[32];     /* per counter: the total that it includes */
    uint8_t source[32];
    uint32_t running;
    uint32_t chained;
    uint32_t tb_flags;
    uint8_t divided_cycles;     /* PMCR.D's remainder */
} PMUExactState;

#define PREDICTOR_HISTORY_ENTRIES 4096
#define PREDICTOR_TARGET_ENTRIES 512
#define PREDICTOR_RETURN_ENTRIES 32

typedef struct BranchPredictor {
    uint32_t history;
    uint32_t return_top;
    uint8_t confidence[PREDICTOR_HISTORY_ENTRIES];
    uint64_t target[PREDICTOR_TARGET_ENTRIES];
    uint64_t return_to[PREDICTOR_RETURN_ENTRIES];
} BranchPredictor;

/* The instruction being sampled. Generated code fills the first four. */
typedef struct SPESample {
    uint32_t operation;
    uint32_t events;
    uint64_t data_va;
    uint32_t has_data_va;
    bool in_flight;
    uint8_t el;
    uint8_t space;
    bool wants_pa;
    bool has_context[2];
    bool has_timestamp;
    uint32_t context[2];
    uint64_t timestamp;
    uint64_t pc;
    uint64_t previous_target;
    uint64_t retires_at;
} SPESample;

typedef struct SPEState {
    uint64_t last_target;       /* of a taken branch; 0 if none is known */
    uint64_t pmscr_el1;
    uint64_t pmscr_el2;
    uint64_t pmsicr;
    uint64_t pmsirr;
    uint64_t pmsfcr;
    uint64_t pmsevfr;
    uint64_t pmsnevfr;
    uint64_t pmslatfr;
    uint64_t pmblimitr;
    uint64_t pmbptr;
    uint64_t pmbsr;
    uint64_t accounted;         /* the clock's value that pmsicr includes */
    uint64_t limit;
    uint32_t tb_flags;
    uint8_t el;
    SPESample sample;
} SPEState;

/* The part in CPUARMState. Only its vCPU writes it while the guest runs. */
typedef struct ProfileState {
    /*
     * Every TB stores the clock and the ring's head. On AMD's Zen 4, loads of
     * a guest register stall if its offset from env has the same low ten bits
     * as theirs. The same-ops test checks that this keeps them apart.
     */
    uint8_t clear_of_registers[0x130];
    ProfileClock clock;
    BRBEState brbe;
    BRBECheckState check;
    PMUExactState pmu;
    SPEState spe;
    BranchPredictor predictor;
    bool stream_has_config;
} ProfileState;

#endif
