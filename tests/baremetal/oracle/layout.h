/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the random program, its handlers and the host agree on. */
#ifndef ORACLE_LAYOUT_H
#define ORACLE_LAYOUT_H

#define PROGRAM_FILE    "program"
#define PROGRAM_BASE    0x40400000
#define LOG_BASE        0x41000000

/* The guest logs each value that it reads, and the model what it should be. */
#define GUEST_LOG       "guest.log"
#define MODEL_LOG       "model.log"
#define MODEL_COUNT     "model.count"

/* A dump is BRBFCR_EL1, then BRBINF, BRBSRC and BRBTGT of each record. */
#define DUMP_RECORDS    64
#define DUMP_WORDS      (1 + 3 * DUMP_RECORDS)

/* Registers. Handlers also change x9 to x11, and a dump changes x0 and x30. */
#define R_RANDOM        20      /* xorshift state */
#define R_ROUNDS        21
#define R_REQUEST       26      /* to the highest EL, made with SVC */
#define R_RESUME        27      /* where to go after a request or bad jump */

#define REQUEST_DUMP    1       /* resumes at the highest EL */
#define REQUEST_EXIT    2

#define SCR_FIXED       0x8030500           /* FGTEn, API, APK, RW, HCE */
#define HCR_FIXED       0x30080000000       /* API, APK, RW */

#endif
