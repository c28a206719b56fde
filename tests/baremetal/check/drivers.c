/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Small BRBE drivers. -append names a driver, and "faulty" leaves its mistake
 * in. Each run prints the PC that profile-check ought to blame.
 */
#include "runtime.h"

#define BRBINF0_EL1     S2_1_C8_C0_0
#define BRBSRC0_EL1     S2_1_C8_C0_1
#define BRBTGT0_EL1     S2_1_C8_C0_2
#define BRB_IALL        "sys #1, c7, c2, #4"
#define BRB_INJ         "sys #1, c7, c2, #5"

#define KERNEL_AND_USER (BRBCR_EXBRE | BRBCR_E0BRE)
#define GOOD_RECORD     (BIT(46) | 0x0543)      /* a return to EL1 */

static bool faulty;
static uint64_t suspect;

/* Runs an instruction that may use %1, and notes its address. */
#define SUSPECT(insn, value) ({                                             \
    uint64_t value_ = (value);                                              \
    asm volatile("adr %0, 1f; 1: " insn                                     \
                 : "=&r"(suspect), "+r"(value_) : : "memory");              \
    value_;                                                                 \
})
#define suspect_read(reg) SUSPECT("mrs %1, " STRINGIFY(reg), 0)
#define suspect_write(reg, value) \
    SUSPECT("msr " STRINGIFY(reg) ", %1; isb", value)
#define write_without_isb(reg, value) \
    asm volatile("msr " STRINGIFY(reg) ", %0" : : "r"(value) : "memory")

static void pause(void)
{
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL | BRBFCR_PAUSED);
}

static void resume(void)
{
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
}

static void invalidate(void)
{
    asm volatile("isb; " BRB_IALL "; isb");
}

static void configure(uint64_t brbcr)
{
    pause();
    if (have_el(2)) {
        write_sysreg(BRBCR_EL2, 0);
    }
    write_sysreg(BRBCR_EL1, brbcr);
    invalidate();
}

static void start(uint64_t brbcr)
{
    configure(brbcr);
    resume();
}

/* Takes no branch at EL0, so that the newest record stays the kernel's. */
static void visit_user(void)
{
    static const uint32_t svc = 0xd4000001;

    catch_at(0, &svc, 0);
}

static __attribute__((noipa)) void work(void)
{
}

static void read_running(void)
{
    start(BRBCR_EXBRE);
    if (!faulty) {
        pause();
    }
    suspect_read(BRBINF0_EL1);
}

static void switch_bank(void)
{
    configure(BRBCR_EXBRE);
    write_without_isb(BRBFCR_EL1, BRBFCR_PAUSED | BRBFCR_BANK(1));
    if (!faulty) {
        asm volatile("isb");
    }
    suspect_read(BRBSRC0_EL1);
}

static void return_at_once(Frame *frame)
{
}

/* The correct driver has no ISB but an exception, which synchronises too. */
static void pause_and_read(void)
{
    set_handler(1, return_at_once);
    start(BRBCR_EXBRE);
    write_without_isb(BRBFCR_EL1, BRBFCR_ALL | BRBFCR_PAUSED);
    if (!faulty) {
        asm volatile("svc #0");
    }
    suspect_read(BRBTGT0_EL1);
}

static void change_filter(void)
{
    start(BRBCR_EXBRE);
    if (!faulty) {
        pause();
    }
    suspect_write(BRBFCR_EL1, BRBFCR_RTN);
}

static void change_control(void)
{
    start(BRBCR_EXBRE);
    if (!faulty) {
        pause();
    }
    suspect_write(BRBCR_EL1, BRBCR_EXBRE | BRBCR_EXCEPTION);
}

static void change_host_control(void)
{
    set_host_mode(HCR_E2H);
    write_sysreg(BRBCR_EL12, 0);
    start(BRBCR_EXBRE);
    if (faulty) {
        suspect_write(BRBCR_EL1, KERNEL_AND_USER);
    } else {
        /* The guest's register does not govern what is recorded here. */
        write_sysreg(BRBCR_EL12, KERNEL_AND_USER);
    }
}

static void start_without_iall(void)
{
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    if (!faulty) {
        invalidate();
    }
    suspect_write(BRBCR_EL1, BRBCR_EXBRE);
}

static void start_without_filter(void)
{
    invalidate();
    if (!faulty) {
        write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    }
    suspect_write(BRBCR_EL1, BRBCR_EXBRE);
}

/* BRBCR_EL1's CC, MPRED and FZP act at EL2 as well. */
static void start_without_el1_control(void)
{
    invalidate();
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    if (!faulty) {
        write_sysreg(BRBCR_EL1, 0);
    }
    suspect_write(BRBCR_EL2, BRBCR_EXBRE);
}

static void start_guest_recording(void)
{
    invalidate();
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    suspect_write(BRBCR_EL1, BRBCR_EXBRE);
}

static void start_without_el2_control(void)
{
    if (!faulty) {
        write_sysreg(BRBCR_EL2, BRBCR_CC | BRBCR_MPRED);
    }
    run_at(1, start_guest_recording, 0);
}

static void write_res0(void)
{
    suspect_write(BRBCR_EL1, BRBCR_CC | (faulty ? BIT(2) : 0));
}

static void write_bank(void)
{
    suspect_write(BRBFCR_EL1, BRBFCR_BANK(faulty ? 2 : 1));
}

static void write_time_source(void)
{
    suspect_write(BRBCR_EL1, BRBCR_FZP | BRBCR_TS(faulty ? 0 : 1));
}

static void inject(uint64_t info)
{
    write_sysreg(BRBINFINJ_EL1, info);
    write_sysreg(BRBSRCINJ_EL1, info & 2 ? 0x1000 : 0);
    write_sysreg(BRBTGTINJ_EL1, info & 1 ? 0x2000 : 0);
    SUSPECT(BRB_INJ, 0);
}

static void inject_paused(void)
{
    configure(faulty ? KERNEL_AND_USER : BRBCR_E0BRE);
    inject(GOOD_RECORD);
}

static void inject_info(void)
{
    configure(0);
    inject(faulty ? arg_value("info", 0) : GOOD_RECORD);
}

static void narrow_to_user(void)
{
    start(KERNEL_AND_USER);
    work();
    pause();
    write_sysreg(BRBCR_EL1, BRBCR_E0BRE);
    if (!faulty) {
        invalidate();
    }
    resume();
    visit_user();
    suspect_read(BRBSRC0_EL1);
}

/*
 * Takes PAUSED to be 1 after reset, and so sets up a user-only profile step by
 * step while the kernel's own branches are being recorded.
 */
static void leak(void)
{
    uint64_t source;

    if (!faulty) {
        pause();
    }
    write_sysreg(BRBCR_EL1, KERNEL_AND_USER);
    invalidate();
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL | (faulty ? 0 : BRBFCR_PAUSED));
    work();
    write_sysreg(BRBCR_EL1, BRBCR_E0BRE);
    resume();
    visit_user();
    source = suspect_read(BRBSRC0_EL1);
    check_eq(source != 0, faulty, "the profile holds a kernel branch or not");
}

/* The order of Linux's driver. Its stop and its reads must all pass. */
static void sample_like_linux(void)
{
    write_sysreg(pmovsclr_el0, UINT64_MAX);
    write_without_isb(BRBFCR_EL1, BRBFCR_PAUSED);
    write_without_isb(BRBCR_EL1, 0ul);
    invalidate();
    write_sysreg(BRBCR_EL1, KERNEL_AND_USER | BRBCR_FZP | BRBCR_TS(1));
    write_without_isb(BRBFCR_EL1, BRBFCR_ALL);
    visit_user();
    work();
    write_without_isb(BRBFCR_EL1, BRBFCR_PAUSED);
    write_without_isb(BRBCR_EL1, 0ul);
    for (int bank = 0; bank < 2; bank++) {
        modify_sysreg(BRBFCR_EL1, BRBFCR_BANK(3), BRBFCR_BANK(bank));
        read_sysreg(BRBINF0_EL1);
    }
}

/* A kernel that records only EL0 has no need to pause. */
static void work_in_prohibited_region(void)
{
    start(BRBCR_E0BRE);
    run_at(0, work, 0);
    write_sysreg(BRBFCR_EL1, BRBFCR_RTN);
    write_without_isb(BRBFCR_EL1, BRBFCR_RTN | BRBFCR_PAUSED);
    check(read_sysreg(BRBINF0_EL1), "there is a record to read");
}

static void flood(void)
{
    start(BRBCR_EXBRE);
    asm volatile(".rept 1000; mrs xzr, " STRINGIFY(BRBINF0_EL1) "; .endr");
    pause();
    write_res0();
}

int main(void)
{
#define DRIVER(function) { #function, function }
    static const struct {
        const char *name;
        void (*run)(void);
    } drivers[] = {
        DRIVER(read_running), DRIVER(switch_bank), DRIVER(pause_and_read),
        DRIVER(change_filter), DRIVER(change_control),
        DRIVER(change_host_control), DRIVER(start_without_iall),
        DRIVER(start_without_filter), DRIVER(start_without_el1_control),
        DRIVER(start_without_el2_control), DRIVER(write_res0),
        DRIVER(write_bank), DRIVER(write_time_source), DRIVER(inject_paused),
        DRIVER(inject_info), DRIVER(narrow_to_user), DRIVER(leak),
        DRIVER(sample_like_linux), DRIVER(work_in_prohibited_region),
        DRIVER(flood),
    };

    faulty = has_arg("faulty");
    for (size_t i = 0; i < ARRAY_SIZE(drivers); i++) {
        if (has_arg(drivers[i].name)) {
            /* A mistake made again at the same PC is not reported again. */
            for (uint64_t n = arg_value("times", 3); n; n--) {
                drivers[i].run();
            }
            print("# suspect 0x%lx\n", suspect);
            return 0;
        }
    }
    bail_out("no such driver");
}
