/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The labels of kind-workloads.S. */
#ifndef KIND_WORKLOADS_H
#define KIND_WORKLOADS_H

#include <stdint.h>

extern const uint32_t write_el1_names[], write_other_names[];
extern const uint32_t write_nested_names[], kind_rounds[], kind_return[];
extern const uint32_t a32_writes[], t32_writes[], a32_exceptions[];
extern const uint32_t a32_vectors[], a32_start_with_cp15isb[];

#endif
