/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Run one program of branches.bpf.o over a small workload, and print the
 * source and target of each call that it saw, newest first.
 */

#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <sys/syscall.h>
#include <linux/perf_event.h>
#include <bpf/libbpf.h>
#include "branches.h"

#define EXIT_NOT_WIRED_UP 2
#define USER_PERIOD 10007
#define NEVER (1ULL << 40)

static __attribute__((noipa)) void first(void)
{
}

static __attribute__((noipa)) void second(void)
{
}

static __attribute__((noipa)) void third(void)
{
}

static void make_calls(void)
{
    for (int i = 0; i < 100000; i++) {
        first();
        second();
        third();
    }
}

static void make_system_calls(void)
{
    for (int i = 0; i < 100; i++) {
        getppid();
    }
}

/* BRBE records only while an event asks for a branch stack. */
static int record_calls(bool in_kernel)
{
    struct perf_event_attr attr = {
        .size = sizeof(attr),
        .type = PERF_TYPE_HARDWARE,
        .config = PERF_COUNT_HW_CPU_CYCLES,
        .sample_period = in_kernel ? NEVER : USER_PERIOD,
        .sample_type = PERF_SAMPLE_BRANCH_STACK,
        .branch_sample_type = PERF_SAMPLE_BRANCH_ANY_CALL,
        .exclude_kernel = !in_kernel,
        .exclude_user = in_kernel,
        .exclude_hv = true,
    };
    long event = syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);

    if (event < 0) {
        err(1, "cannot open an event with a branch stack");
    }
    return (int)event;
}

static void print_records(const struct capture *capture)
{
    for (size_t i = 0; i < capture->result / sizeof(capture->records[0]); i++) {
        printf("0x%llx 0x%llx\n", capture->records[i].from,
               capture->records[i].to);
    }
}

int main(int argc, char **argv)
{
    bool snapshot = argc == 2 && !strcmp(argv[1], "snapshot");
    struct bpf_object *object;
    struct bpf_program *program;
    struct bpf_link *link;
    struct capture capture;
    int event, key = 0;

    if (!snapshot && (argc != 2 || strcmp(argv[1], "sample"))) {
        errx(1, "usage: branches sample|snapshot");
    }
    object = bpf_object__open("branches.bpf.o");
    if (!object || bpf_object__load(object)) {
        err(1, "cannot load branches.bpf.o");
    }
    program = bpf_object__find_program_by_name(object, argv[1]);
    event = record_calls(snapshot);
    link = snapshot ? bpf_program__attach(program)
                    : bpf_program__attach_perf_event(program, event);
    if (!link) {
        err(1, "cannot attach %s", argv[1]);
    }
    if (snapshot) {
        make_system_calls();
    } else {
        make_calls();
    }
    bpf_link__destroy(link);

    if (bpf_map__lookup_elem(bpf_object__find_map_by_name(object, ".bss"),
                             &key, sizeof(key), &capture, sizeof(capture), 0)) {
        err(1, "cannot read the records");
    }
    if (snapshot && capture.result == -ENOENT) {
        errx(EXIT_NOT_WIRED_UP,
             "this kernel does not wire up bpf_get_branch_snapshot()");
    }
    if (capture.result <= 0) {
        errx(1, "no records: the helper returned %ld", capture.result);
    }
    print_records(&capture);
    return 0;
}
