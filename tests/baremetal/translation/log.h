/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A log of a scenario's last actions, which is printed only if it fails. */
#ifndef LOG_H
#define LOG_H

#include "runtime.h"

/* Up to five arguments, each formatted as a long or a string */
#define LOG(format, ...) LOG_FIVE(format, __VA_ARGS__, 0, 0, 0, 0)
#define LOG_FIVE(format, a, b, c, d, e, ...)                                \
    log_add(format, (uint64_t[]) { (uint64_t)(a), (uint64_t)(b),            \
                                   (uint64_t)(c), (uint64_t)(d),            \
                                   (uint64_t)(e) })

void log_add(const char *format, const uint64_t arguments[5]);
void log_print(void);
void log_clear(void);

#endif
