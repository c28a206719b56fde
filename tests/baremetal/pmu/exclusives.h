/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The labels of exclusives.S. */
#ifndef EXCLUSIVES_H
#define EXCLUSIVES_H

#include <stdint.h>

extern const uint32_t add_exclusively[], add_exclusively_a32[],
                      retry_and_run_on[], retry_and_sleep[];

#endif
