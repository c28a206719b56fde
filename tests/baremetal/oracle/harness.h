/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Running the oracle's guest, in a directory of the test's own */
#ifndef ORACLE_HARNESS_H
#define ORACLE_HARNESS_H

#include <glib.h>
#include <stdbool.h>

/* From BRBE_SEED */
extern guint32 seed;

/* Takes the arguments HANDLERS-ELF PLUGIN, and enters the directory. */
void begin_tests(int argc, char **argv);

/* Runs the tests, removes the directory and returns the exit status. */
int run_tests(void);

static inline const char *on_off(bool on)
{
    return on ? "on" : "off";
}

void put_file(const char *name, GBytes *contents);

/* Reads the file @name, and deletes it. */
GBytes *take_file(const char *name);

/*
 * Runs QEMU with @options, after the prefix @before. A failure is fatal.
 * Returns QEMU's messages, which the caller frees.
 */
char *run_qemu(const char *before, bool el2, bool el3, const char *options);

#endif
