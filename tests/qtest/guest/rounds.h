/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The memory of guest/rounds.S. A stored migration stream holds an old copy of
 * that program, so nothing here can move.
 */
#ifndef BRBE_QTEST_ROUNDS_H
#define BRBE_QTEST_ROUNDS_H

#define ROUNDS_IMAGE        0x40080000  /* where -kernel puts it */
#define ROUNDS_IMAGE_SIZE   0x1000
#define ROUNDS_DONE         0x40210000
#define ROUNDS_PHASE        0x40210008
#define ROUNDS_SPE_BUFFER   0x40220000
#define ROUNDS_SPE_LIMIT    0x40230000
#define ROUNDS_LOG          0x40400000
#define ROUNDS_MAX          0x10000

/* The two long waits in a round. */
#define PHASE_RECORDING     1   /* wrapped ring; a counter about to overflow */
#define PHASE_FROZEN        2   /* overflow flag set, interrupt pending */

/* A round's log, in words. */
#define LOG_VALID_RECORDS   0
#define LOG_RECORD_HASH     1
#define LOG_BRBFCR          2
#define LOG_TIMESTAMP_DRIFT 3   /* of BRBTS_EL1, while frozen */
#define LOG_OVERFLOWS       4
#define LOG_ISR             5
#define LOG_INSTRUCTIONS    6
#define LOG_MISPREDICTS     7
#define LOG_CYCLES          8
#define LOG_SPE_BYTES       9
#define LOG_SPE_HASH        10
#define LOG_PMSICR          11
#define LOG_TIMESTAMP       12  /* the only word that depends on the host */
#define LOG_WORDS           13

#define OVERFLOW_COUNTER_BIT 4

#endif
