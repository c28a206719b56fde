/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Returns an option of the running kernel, which libbpf has to find. */
#include <linux/bpf.h>
#include <bpf/bpf_helpers.h>

#include "kconfig.bpf.h"

SEC("syscall") int read_hz(void *context)
{
    return CONFIG_HZ;
}

char licence[] SEC("license") = "GPL";
