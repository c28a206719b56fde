/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decides whether perf is to read the command's stdin or perf.data. */
#ifndef BRBE_VM_PERF_INPUT_H
#define BRBE_VM_PERF_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    PERF_READS_FILE,
    PERF_READS_STDIN,
    PERF_MUST_WAIT,
} PerfInput;

/* What run/input.h says of the host's stdin. Without this call, no pipe. */
void perf_input_expect(bool is_pipe, bool is_coming);

/* Each piece of the input, before the command gets it. The last is empty. */
void perf_input_note(const char *data, size_t length);

/* For a perf that asks now. */
PerfInput perf_input_choose(void);

/*
 * Takes the command's exit status and returns the run's, which is a failure if
 * perf was sent to perf.data and its data then came on stdin.
 */
uint32_t perf_input_review(uint32_t status);

#endif
