/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * QEMU remembers the TB flags with which it last entered each EL, and takes the
 * vector lengths from those flags. Between two entries, each test changes a
 * register, or a bit of PSTATE, that the flags depend on.
 */
#include "routines.h"

#define ZEN_EL1         BITS(1, 16)
#define ZEN_ALL         BITS(3, 16)
#define FPEN_EL1        BITS(1, 20)
#define FPEN_ALL        BITS(3, 20)
#define SMEN_EL1        BITS(1, 24)
#define SMEN_ALL        BITS(3, 24)
#define SPSR_ALLINT     BIT(13)
#define MDSCR_SS_KDE    (BIT(0) | BIT(13))
#define EC_STEP         0x33
#define MAX_VECTOR      256

static uint8_t vector[MAX_VECTOR];

/* The class of the exception in which a routine ends */
static unsigned outcome(uint64_t spsr, int routine)
{
    const uint64_t args[4] = { (uint64_t)vector };

    return frame_ec(catch_with(spsr, entry_routines[routine], args));
}

static void test_trap(void)
{
    for (int round = 0; round < 2; round++) {
        write_sysreg(cpacr_el1, FPEN_ALL);
        check_eq(outcome(spsr_for(0), USES_FP), EC_BRK, "EL0 may use FP");
        write_sysreg(cpacr_el1, FPEN_EL1);
        check_eq(outcome(spsr_for(0), USES_FP), EC_FP, "and then may not");
    }
}

static void test_illegal(void)
{
    for (int round = 0; round < 2; round++) {
        check_eq(outcome(spsr_for(0) | SPSR_IL, USES_X0), EC_ILLEGAL,
                 "IL stops an instruction");
        check_eq(outcome(spsr_for(0), USES_X0), EC_BRK, "and then does not");
    }
}

static void test_step(void)
{
    /* An exception sets ALLINT, and only D is to differ from that entry. */
    uint64_t spsr = spsr_for(1) | SPSR_ALLINT;

    write_sysreg(oslar_el1, 0);
    write_sysreg(mdscr_el1, MDSCR_SS_KDE);
    check_eq(outcome(spsr, USES_X0), EC_BRK, "D masks a step");
    check_eq(outcome(spsr & ~SPSR_D, USES_X0), EC_STEP, "and then does not");
    write_sysreg(mdscr_el1, 0);
}

/*
 * Fill @bytes of Z31, visit EL0 under @cpacr, and return how many bytes are
 * left. The architecture lets the inaccessible bytes stay or become zero; stock
 * QEMU clears them, unless FP is trapped.
 */
static unsigned bytes_left(unsigned bytes, uint64_t cpacr, bool streaming)
{
    unsigned left = 0;

    write_sysreg(cpacr_el1, cpacr);
    write_sysreg(S3_0_C1_C2_0, bytes / 16 - 1);     /* ZCR_EL1 */
    write_sysreg(S3_0_C1_C2_6, bytes / 16 - 1);     /* SMCR_EL1 */
    write_sysreg(S3_3_C4_C2_2, streaming);          /* SVCR */
    memset(vector, 0, sizeof(vector));
    fill_z31();
    outcome(spsr_for(0), USES_X0);
    store_z31(vector);
    write_sysreg(S3_3_C4_C2_2, 0);
    for (unsigned i = 0; i < MAX_VECTOR; i++) {
        left += vector[i] != 0;
    }
    return left;
}

static void test_lengths(unsigned bytes, bool streaming)
{
    uint64_t only_el1 = ZEN_EL1 | SMEN_EL1;
    uint64_t this_mode = streaming ? SMEN_ALL : ZEN_ALL;
    uint64_t other_mode = streaming ? ZEN_ALL : SMEN_ALL;

    check_context("%u bytes%s", bytes, streaming ? ", streaming" : "");
    check_eq(bytes_left(bytes, only_el1 | this_mode | FPEN_ALL, streaming),
             bytes, "all stay if EL0 may use them");
    check_eq(bytes_left(bytes, only_el1 | other_mode | FPEN_ALL, streaming), 16,
             "16 stay if EL0 may use only FP");
    check_eq(bytes_left(bytes, only_el1 | FPEN_EL1, streaming), bytes,
             "all stay if EL0 may not use FP");
}

int main(void)
{
    test_trap();
    test_illegal();
    test_step();
    for (int streaming = 0; streaming < 2; streaming++) {
        test_lengths(32, streaming);
        test_lengths(MAX_VECTOR, streaming);
    }
    return 0;
}
