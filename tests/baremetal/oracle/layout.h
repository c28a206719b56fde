/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the random program, its handlers and the host agree on. */
#ifndef ORACLE_LAYOUT_H
#define ORACLE_LAYOUT_H

#define PROGRAM_FILE    "program"
#define HANDLERS_BASE   0x40200000
#define DATA_BASE       0x40300000
/* If this word is not 0, the guest stays when it is done. */
#define STAY_FLAG       0x40100000
#define TRACE_BUFFER    0x40380000
#define TRACE_BUFFER_SIZE 0x80000
#define PROGRAM_BASE    0x40400000
#define LOG_BASE        0x41000000
#define SESSIONS_BASE   0x42000000
/* Beyond the size of a physical address */
#define TOO_FAR_BIT     54

/* The guest logs each value that it reads; the model, each expected value. */
#define GUEST_LOG       "guest.log"
#define MODEL_LOG       "model.log"
#define GUEST_TRACE     "guest.trace"
#define MODEL_TRACE     "model.trace"
#define MODEL_TALLY     "model.tally"
#define MODEL_TRANSFERS "model.transfers"

/*
 * A dump is BRBFCR_EL1; BRBINF, BRBSRC and BRBTGT of each record; the six
 * event counters, the cycle counter and the overflow flags.
 */
#define DUMP_RECORDS    64
#define DUMP_COUNTERS   (1 + 3 * DUMP_RECORDS)
#define DUMP_WORDS      (DUMP_COUNTERS + 8)

/* Registers. Handlers also change x9 to x12, and a dump changes x0 and x30. */
#define R_RANDOM        20      /* xorshift state */
#define R_ROUNDS        21
#define R_REQUEST       26      /* to the highest EL, made with SVC */
#define R_RESUME        27      /* where to go after a request or bad jump */

#define REQUEST_DUMP    1       /* resumes at the highest EL */
#define REQUEST_EXIT    2

#define SCR_FIXED       0x8030500           /* FGTEn, API, APK, RW, HCE */
#define HCR_FIXED       0x30080000000       /* API, APK, RW */

#endif
