/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Guest memory that the stub shares with the tests, on the virt board. */
#ifndef BRBE_QTEST_MAILBOX_H
#define BRBE_QTEST_MAILBOX_H

#define RAM_BASE        0x40000000
#define IMAGE_BASE      0x40200000  /* clear of the device tree */
#define CODE_BASE       0x40300000  /* what the tests want run */
#define MAILBOX         0x40400000  /* 1 while there are steps to run */
#define STEP_COUNT      0x40400008
#define STEPS_BASE      0x40401000
#define VNCR_PAGE       0x41000000
#define SCRATCH_BASE    0x41100000  /* from here on, free for any use */

/* A step's words. The stub overwrites each request with a result. */
#define STEP_PC         0           /* where to start; then ELR */
#define STEP_EL         8           /* the EL to run at; then the EL entered */
#define STEP_X0         16
#define STEP_ESR        24
#define STEP_SIZE       32

#endif
