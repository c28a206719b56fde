/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loads kconfig.bpf.o, and prints what its program returns. */
#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <stdio.h>

int main(void)
{
    struct bpf_object *object = bpf_object__open("kconfig.bpf.o");
    struct bpf_test_run_opts run = { .sz = sizeof(run) };

    if (!object || bpf_object__load(object) ||
        bpf_prog_test_run_opts(
            bpf_program__fd(bpf_object__next_program(object, NULL)), &run)) {
        return 1;
    }
    printf("CONFIG_HZ=%u\n", run.retval);
    return 0;
}
