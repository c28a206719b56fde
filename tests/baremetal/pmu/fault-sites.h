/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The labels of fault-sites.S. */
#ifndef FAULT_SITES_H
#define FAULT_SITES_H

#include <stdint.h>

extern const uint32_t aliased_load[], distant_load[], aliased_helper[],
                      aliased_authentication[], aliased_trap[],
                      aliased_undefined[], third_jumps[], third_ends_page[];

#endif
