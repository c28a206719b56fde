/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A case of the self-test, which runs in a process of its own. */
#ifndef SELFTEST_CASE_H
#define SELFTEST_CASE_H

#include <stdbool.h>
#include <stdint.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define BIT(n) (1ULL << (n))

typedef struct {
    const char *name;       /* NULL ends a group */
    void (*run)(uint64_t argument);
    uint64_t argument;
} Case;

/* Prints its line of TAP, and returns false if it failed. */
bool case_run(unsigned number, const char *group, const Case *test);

/* These end the case. */
_Noreturn void fail(const char *format, ...)
    __attribute__((format(printf, 1, 2)));
_Noreturn void skip(const char *reason);

#define expect(condition, ...) ((condition) ? (void)0 : fail(__VA_ARGS__))

void expect_between(const char *what, uint64_t got, uint64_t least,
                    uint64_t most);

/* Fails with errno's text if @result is negative. */
int checked(long result, const char *what);

#endif
