/* SPDX-License-Identifier: GPL-2.0-or-later */
/* On loading, pause BRBE outside any interrupt and log its newest records. */

#include <linux/module.h>
#include <linux/perf_event.h>
#include <asm/sysreg.h>

#define RECORDS 4

struct record {
    u64 info, source, target;
};

/* The record's number is part of the instruction, so this cannot be a loop. */
#define READ_RECORD(n) ((struct record) {           \
    .info = read_sysreg_s(SYS_BRBINF_EL1(n)),       \
    .source = read_sysreg_s(SYS_BRBSRC_EL1(n)),     \
    .target = read_sysreg_s(SYS_BRBTGT_EL1(n)),     \
})

/* No branch precedes the pause, so the newest record is the call to here. */
static noinline notrace void take_snapshot(struct record *records)
{
    u64 filters = read_sysreg_s(SYS_BRBFCR_EL1);

    write_sysreg_s((filters & ~BRBFCR_EL1_BANK_MASK) | BRBFCR_EL1_PAUSED,
                   SYS_BRBFCR_EL1);
    isb();
    records[0] = READ_RECORD(0);
    records[1] = READ_RECORD(1);
    records[2] = READ_RECORD(2);
    records[3] = READ_RECORD(3);
    write_sysreg_s(filters, SYS_BRBFCR_EL1);
    isb();
}

/* The barriers keep these from becoming tail calls. */
static noinline notrace void inner(struct record *records)
{
    take_snapshot(records);
    barrier();
}

static noinline notrace void outer(struct record *records)
{
    inner(records);
    barrier();
}

static int snapshot_init(void)
{
    /* The driver turns recording on for this event, which never overflows. */
    struct perf_event_attr attr = {
        .size = sizeof(attr),
        .type = PERF_TYPE_HARDWARE,
        .config = PERF_COUNT_HW_CPU_CYCLES,
        .pinned = true,
        .sample_period = 1ULL << 40,
        .sample_type = PERF_SAMPLE_BRANCH_STACK,
        .branch_sample_type = PERF_SAMPLE_BRANCH_ANY |
                              PERF_SAMPLE_BRANCH_KERNEL,
    };
    struct record records[RECORDS];
    struct perf_event *event;
    unsigned long flags;

    event = perf_event_create_kernel_counter(&attr, -1, current, NULL, NULL);
    if (IS_ERR(event)) {
        pr_err("brbe_snapshot: no event with a branch stack: %pe\n", event);
        return PTR_ERR(event);
    }
    local_irq_save(flags);
    outer(records);
    local_irq_restore(flags);
    perf_event_release_kernel(event);

    for (int i = 0; i < RECORDS; i++) {
        pr_info("brbe_snapshot: %d: type %u, %ps -> %ps\n", i,
                (u32)FIELD_GET(BRBINFx_EL1_TYPE_MASK, records[i].info),
                (void *)records[i].source, (void *)records[i].target);
    }
    return 0;
}
module_init(snapshot_init);

static void snapshot_exit(void)
{
}
module_exit(snapshot_exit);

MODULE_DESCRIPTION("Read BRBE's records outside an interrupt");
MODULE_LICENSE("GPL");
