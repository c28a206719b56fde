/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The labels of access-workloads.S. */
#ifndef ACCESS_WORKLOADS_H
#define ACCESS_WORKLOADS_H

#include <stdint.h>

extern const uint32_t copy_stages[], set_stages[], zero_block[], gather[],
                      guarded_stack[], nested_registers[];

#endif
