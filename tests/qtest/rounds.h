/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Driving guest/rounds.S, and moving it from one QEMU to another. */
#ifndef BRBE_QTEST_ROUNDS_DRIVER_H
#define BRBE_QTEST_ROUNDS_DRIVER_H

#include "guest/rounds.h"
#include "vm.h"

/* Every feature that has state. */
#define CPU_WITH_ALL "brbe=on,spe=on,branch-predictor=dynamic"

/*
 * The file that rounds_start() loads. rounds_use_built_program() makes it a
 * link to the program that was built.
 */
#define ROUNDS_FILE "rounds.bin"
void rounds_use_built_program(void);

/* Start the program, stopped. @options follow "-cpu max,". */
QTestState *rounds_start(const char *build, const char *options);

/* Run for at least @count more rounds, and stop. */
void rounds_advance(QTestState *qts, unsigned count);

/* Run a little, and stop in the middle of @phase. */
void rounds_stop_in(QTestState *qts, uint64_t phase);

/*
 * The log of the rounds so far, LOG_WORDS uint64_t for each. The caller frees
 * it, and reads it with logged().
 */
GArray *rounds_log(QTestState *qts);
uint64_t logged(GArray *log, size_t round, int word);

/* Migrate to @file, and quit. */
void rounds_save(QTestState *qts, const char *file);

/*
 * Start a QEMU, stopped, from @file. If it refuses the stream it must say why
 * and quit in good order; then this returns NULL.
 */
QTestState *rounds_load(const char *build, const char *options,
                        const char *file);

/* What QEMU said, through QMP and stderr, when it last refused a stream. */
const char *rounds_refusal(void);

/* Fail unless the first @words words of each of @log's rounds agree. */
void assert_logs_agree(GArray *log, GArray *reference, int words);

/*
 * Fail unless each round of @log has overflows, counts, records and samples, as
 * far as @options enable them. Two runs could also agree by having none.
 */
void assert_state_was_live(GArray *log, const char *options);

/*
 * Let @qts finish its round and a few more, and quit. Fail unless its log is
 * what the architecture says, and that of an undisturbed run with @options.
 */
void assert_undisturbed(QTestState *qts, const char *options);

#endif
