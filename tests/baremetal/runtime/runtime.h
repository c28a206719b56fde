/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A small runtime for test programs on QEMU's virt board.
 *
 * main() runs on CPU 0 at the highest exception level, with the MMU on and
 * interrupts masked. Lower levels are Non-secure and AArch64, and may use
 * the PMU, BRBE, FP, SVE, SME and pointer authentication without a trap.
 */
#ifndef RUNTIME_H
#define RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "sysregs.h"

#define ARRAY_SIZE(a) (sizeof(a) / sizeof((a)[0]))
#define PRINTF(n) __attribute__((format(printf, n, n + 1)))
#define PAGE_SIZE 4096
#define PAGE_ALIGNED __attribute__((aligned(PAGE_SIZE)))

#define STRINGIFY_(x) #x
#define STRINGIFY(x) STRINGIFY_(x)

#define read_sysreg(reg) ({                                                 \
    unsigned long value_;                                                   \
    asm volatile("mrs %0, " STRINGIFY(reg) : "=r"(value_) : : "memory");    \
    value_;                                                                 \
})

/* Includes the ISB, so the next instruction sees the new value. */
#define write_sysreg(reg, value)                                            \
    asm volatile("msr " STRINGIFY(reg) ", %0; isb"                          \
                 : : "r"((unsigned long)(value)) : "memory")

#define modify_sysreg(reg, clear, set)                                      \
    write_sysreg(reg, (read_sysreg(reg) & ~(unsigned long)(clear)) | (set))

/* The test. Its result is passed to finish(). */
int main(void);
/* Optional. If CPU 1 starts at EL3, it runs this with the MMU off. */
void second_cpu_main(void);

/* tap.c. Formats: %s %c %d %u %x, with "l", a width and zero padding. */
void print(const char *format, ...) PRINTF(1);
/*
 * Each reports one TAP result, named by a format. The first two return whether
 * the check passed.
 */
bool check(bool ok, const char *name, ...) PRINTF(2);
bool check_eq(uint64_t got, uint64_t want, const char *name, ...) PRINTF(3);
void skip(const char *reason, const char *name, ...) PRINTF(2);
/* Sets a prefix for the names of the following checks; "" for none. */
void check_context(const char *format, ...) PRINTF(1);
/* Prints "Bail out!" and the message, and exits QEMU with status 2. */
_Noreturn void bail_out(const char *format, ...) PRINTF(1);
/* Prints the plan and exits with @status, or if that is 0, 1 for a failure. */
_Noreturn void finish(int status);

/* semihosting.c; not at EL0. */
_Noreturn void exit_qemu(int status);
/* Whether QEMU's -append holds this word. */
bool has_arg(const char *word);
/* The number after NAME= in -append, decimal or 0x...; else @fallback. */
uint64_t arg_value(const char *name, uint64_t fallback);

/* string.c */
void *memset(void *dest, int byte, size_t size);
void *memcpy(void *dest, const void *src, size_t size);

/* cpu.c. All but current_el() and have_el() are for the highest level. */
typedef enum { NON_SECURE, SECURE, REALM } SecurityState;

/* SCR_EL3.{NS,NSE} for @state */
static inline uint64_t scr_for(SecurityState state)
{
    return state == SECURE ? 0 : state == REALM ? SCR_NS | SCR_NSE : SCR_NS;
}

extern int top_el;
int current_el(void);
bool have_el(int el);
/* Puts the controls of all levels back to what main() started with. */
void cpu_reset_controls(void);
/* Puts the lower levels in @state, and flushes the TLBs. EL3 only. */
void set_security_state(SecurityState state);
/* Sets HCR_EL2.{E2H,TGE} to these bits; E2H redirects EL2's *_EL1 names. */
void set_host_mode(uint64_t hcr_bits);
/* Turns MAP_PRIVILEGED pages into EL0's guarded stacks; sets GCSCRE0_EL1. */
void gcs_enable_at_el0(uint64_t gcscr);

/* exception.c */
typedef enum { SYNC, IRQ, FIQ, SERROR } ExceptionKind;

typedef struct Frame {
    uint64_t x[31];
    uint64_t elr, spsr;     /* a handler may change these, and x[] */
    uint64_t esr, far;
    uint64_t el;            /* the level that took the exception */
    uint64_t vector;        /* offset from VBAR */
    uint64_t padding;
} Frame;

typedef void Handler(Frame *frame);

static inline ExceptionKind frame_kind(const Frame *frame)
{
    return frame->vector / 0x80 % 4;
}

static inline unsigned frame_ec(const Frame *frame)
{
    return frame->esr >> 26 & 0x3f;
}

/* SPSR for AArch64 at this level, on its own stack, with DAIF masked. */
static inline uint64_t spsr_for(int el)
{
    return SPSR_DAIF | el << 2 | (el != 0);
}

extern const char vectors_el1[], vectors_el2[], vectors_el3[];
/* The ERET by which run_at() and its relatives enter their code. */
extern const char run_eret[];

/*
 * Sets the handler of exceptions taken to @el. With NULL, an exception ends the
 * innermost catch_at(), or else the program.
 */
void set_handler(int el, Handler *handler);
/*
 * Calls code(arg) at this or a lower level, and returns its result. Calls
 * may nest, but not from a handler or from EL0.
 */
uint64_t run_at(int el, const void *code, uint64_t arg);
/*
 * Like run_at(), but returns the first unhandled exception, or NULL for none.
 * The next exception that is caught overwrites the frame.
 */
const Frame *catch_at(int el, const void *code, uint64_t arg);
/* catch_at() with any SPSR (unmasked, stepping, AArch32) and x0 to x3. */
const Frame *catch_with(uint64_t spsr, const void *code,
                        const uint64_t args[4]);
/* In a handler: ends the innermost run, as if there had been no handler. */
_Noreturn void run_abandon(const Frame *frame);

/*
 * mmu.c. All levels share one table. It maps devices, code (read-only) and
 * data (not executable) one to one, and leaves a window of 512 pages for
 * tests. EL1 and its EL0 see everything again at HIGH_ALIAS + address.
 */
#define WINDOW(page)    ((char *)0x80000000ul + (page) * PAGE_SIZE)
#define HIGH_ALIAS      0xffffff8000000000ul

#define MAP_PRIVILEGED  0ul                 /* read, write, execute */
#define MAP_DATA        (BIT(6) | BITS(3, 53))
#define MAP_CODE        BITS(3, 6)
#define MAP_GUARDED     BIT(50)

/* Stage 2 has a block for each GiB. */
#define GIB             0x40000000ul
#define S2_BLOCK        (1 | BITS(0xf, 2) | BIT(10))
#define S2_READ         BIT(6)
#define S2_WRITE        BIT(7)

/*
 * mmu_map() maps @page at a WINDOW() address, which it returns. All three flush
 * the TLBs of the caller's level and those below it.
 */
void *mmu_map(void *window_page, const void *page, uint64_t attributes);
void mmu_unmap(void *window_page);
void mmu_flush(void);
/*
 * Turns stage 2 on. It maps the GiB of RAM one to one, and has @descriptor for
 * the fourth GiB.
 */
void mmu_set_stage2_alias(uint64_t descriptor);

/* gic.c: GICv3, SGIs and PPIs of CPU 0. Set up from the highest level. */
#define INTID_SPE       21
#define INTID_PMU       23
#define INTID_VTIMER    27
#define INTID_TRBE      31

typedef enum { AS_IRQ, AS_FIQ, AS_NMI } InterruptKind;

/* Call this first. It gives every interrupt the same priority. */
void gic_init(void);
void gic_enable(int intid, InterruptKind kind);
void gic_disable(int intid);
void gic_set_pending(int intid, bool pending);
/* For a PPI, the level of its line. */
bool gic_is_pending(int intid);
/*
 * Acknowledge and end an AS_IRQ interrupt. A handler that lowers the line needs
 * neither.
 */
int gic_acknowledge(void);
void gic_end(int intid);

#endif
