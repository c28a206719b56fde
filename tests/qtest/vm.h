/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starting QEMU, and watching what it says and does. */
#ifndef BRBE_QTEST_VM_H
#define BRBE_QTEST_VM_H

#include "tests/qtest/libqtest.h"

/* The environment variables that name each build. */
#define QEMU_OURS   "QEMU"
#define QEMU_STOCK  "QEMU_STOCK"
#define QEMU_DEBUG  "QEMU_DEBUG"

/*
 * Move to a temporary directory. Tests name their files relative to it, so
 * no path needs quoting on a command line.
 */
void vm_enter_work_dir(void);
void vm_remove_work_dir(void);

/* The value of a variable that the test cannot run without. */
const char *vm_getenv(const char *variable);

/* Make the file that @variable names available as @name. */
void vm_link_file(const char *variable, const char *name);

/* Start @build under TCG, with no NIC and its stderr kept for vm_stderr(). */
QTestState *vm_start(const char *build, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

/* What the QEMU started last has written to stderr. The caller frees it. */
char *vm_stderr(void);

/*
 * Run @build to its end, with "quit" waiting on its monitor. Returns its exit
 * status; death by a signal, or a hang, fails the test.
 */
int vm_run(const char *build, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fail the test. Unlike g_error(), this shows QEMU's stderr too. */
G_NORETURN void test_abort(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Fail unless @text holds @part. */
void assert_contains(const char *text, const char *part);

/* Poll until @condition holds. Fails the test after HANG_SECONDS. */
#define WAIT_UNTIL(condition)                                   \
    for (int64_t start_ = g_get_monotonic_time(); !(condition); \
         vm_pause_polling(start_, #condition)) {                \
    }
void vm_pause_polling(int64_t start, const char *condition);

#endif
