/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two ways for a BPF program to get branch records. */

#include <asm/unistd.h>
#include <linux/bpf.h>
#include <linux/perf_event.h>
#include <bpf/bpf_helpers.h>
#include "branches.h"

char LICENSE[] SEC("license") = "GPL";

struct capture capture;

/* Keep the first sample that has a full set of records. */
SEC("perf_event")
int sample(void *context)
{
    if (capture.result != sizeof(capture.records)) {
        capture.result = bpf_read_branch_records(context, capture.records,
                                                 sizeof(capture.records), 0);
    }
    return 0;
}

/* Keep what led to the latest getppid(). */
SEC("raw_tracepoint/sys_enter")
int snapshot(struct bpf_raw_tracepoint_args *context)
{
    if (context->args[1] == __NR_getppid) {
        capture.result = bpf_get_branch_snapshot(capture.records,
                                                 sizeof(capture.records), 0);
    }
    return 0;
}
