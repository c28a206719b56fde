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

/*
 * Passes on what input_is_pipe() and input_is_coming(), in run/input.h, found
 * of the host's stdin. Until this call, stdin counts as no pipe.
 */
void perf_input_expect(bool is_pipe, bool is_coming);

/*
 * Call with each piece of input before the command gets it, and with a @length
 * of 0 at the end.
 */
void perf_input_note(const char *data, size_t length);

/*
 * Returns what a perf that examines stdin now should do, and remembers the
 * answer for perf_input_review().
 */
PerfInput perf_input_choose(void);

/*
 * Takes the command's exit status and returns the run's, which is a failure if
 * perf was sent to perf.data and its data then came on stdin.
 */
uint32_t perf_input_review(uint32_t status);

#endif
