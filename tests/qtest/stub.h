/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs instructions in a guest, at any EL, through guest/stub.S. So the real
 * decoder and traps are tested, and QEMU needs no back door.
 */
#ifndef BRBE_QTEST_STUB_H
#define BRBE_QTEST_STUB_H

#include "guest/mailbox.h"
#include "sysregs.h"
#include "vm.h"

typedef struct Board {
    const char *name;
    bool el2, el3, rme;
    bool as_kernel;         /* start through QEMU's emulated firmware */
} Board;

extern const Board board_el1, board_el2, board_el3, board_el2_el3, board_rme;

typedef struct Stub {
    QTestState *qts;
    const Board *board;
    int top_el;             /* where the stub lives */

    /* private */
    GArray *steps, *results;
    GHashTable *insn_addresses;
    uint64_t free_code;
} Stub;

typedef struct StepResult {
    uint64_t x0;
    int trap_el;            /* 0 if the code ran to its end */
    uint64_t esr;           /* 0 likewise */
} StepResult;

/*
 * Starts @build with the stub as its guest; end it with stub_quit().
 * @cpu_options follow "-cpu max,", and may go on with more arguments.
 */
Stub *stub_start(const char *build, const Board *board,
                 const char *cpu_options);
void stub_quit(Stub *stub);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stub, stub_quit)

/* In place of an EL: EL0 in A32. The stub turns 4 into SPSR.M's User mode. */
#define EL0_A32 4

/* Place code, which may change x0 to x20, and return its address. */
uint64_t stub_load_code(Stub *stub, const uint32_t *insns, size_t count);

/*
 * A round trip to the guest is slow, so steps are queued and run together.
 * Queueing returns the step's index in the results, which last until the
 * next run.
 */
size_t stub_queue_code(Stub *stub, int el, uint64_t address, uint64_t x0);
size_t stub_queue(Stub *stub, int el, uint32_t insn, uint64_t x0);
const StepResult *stub_run(Stub *stub);

/* Run the queue and then @insn, and return the result of @insn. */
StepResult stub_exec(Stub *stub, int el, uint32_t insn, uint64_t x0);

/* Run the queue and then an MRS or MSR at the top EL, which must not trap. */
uint64_t stub_read(Stub *stub, uint32_t reg);
void stub_write(Stub *stub, uint32_t reg, uint64_t value);

/* Queue the injection of one branch record. */
void stub_queue_injection(Stub *stub, uint64_t info, uint64_t source,
                          uint64_t target);

#endif
