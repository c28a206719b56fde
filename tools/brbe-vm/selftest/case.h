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

/*
 * Runs @test in a child process, under a time limit, and prints its line of
 * TAP. Returns false if the case failed.
 */
bool case_run(unsigned number, const char *group, const Case *test);

/* End the running case, as failed or as skipped, with a message. */
_Noreturn void fail(const char *format, ...)
    __attribute__((format(printf, 1, 2)));
_Noreturn void skip(const char *reason);

#define expect(condition, ...) ((condition) ? (void)0 : fail(__VA_ARGS__))

/* Fails the case unless @least <= @got <= @most. */
void expect_between(const char *what, uint64_t got, uint64_t least,
                    uint64_t most);

/* Returns @result, or if that is negative fails the case with errno's text. */
int checked(long result, const char *what);

#endif
