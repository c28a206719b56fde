/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's serial console, of which we keep the end for a post-mortem. */
#ifndef BRBE_VM_CONSOLE_H
#define BRBE_VM_CONSOLE_H

#include <stdbool.h>

#include "base/lines.h"

#define RESTART_ADVICE \
    "to carry on after kexec, give it --initrd /sys/firmware/initrd"

/*
 * Takes @fd over and reads the console from it, printing each line if @echo.
 * The caller ends the reader with line_reader_finish().
 */
LineReader *console_watch(int fd, bool echo);

/* Returns how many lines the console has given so far. */
unsigned long console_line_count(void);

/*
 * Prints a line of a kernel warning that the guest's init has sent us, whatever
 * its log level. Does nothing if the whole console is being echoed.
 */
void console_pass_warning(const char *line);

/* Returns why the kernel or our init gave up, or NULL if neither has said. */
const char *console_failure(void);

/* Whether Linux has said that kexec starts another kernel. */
bool console_shows_restart(void);

/* For that new kernel: prints any crash that led to it, and forgets the old. */
void console_begin_boot(void);

/*
 * Prints the console's last lines, from a little before any oops or panic. Does
 * nothing if the whole console is being echoed.
 */
void console_print_end(void);

#endif
