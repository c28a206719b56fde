/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's serial console, of which we keep the end for a post-mortem. */
#ifndef BRBE_VM_CONSOLE_H
#define BRBE_VM_CONSOLE_H

#include <stdbool.h>

#include "base/lines.h"

LineReader *console_watch(int fd, bool echo);

unsigned long console_line_count(void);

/* Shows a line of a warning from the kernel, whatever its log level. */
void console_pass_warning(const char *line);

/* Why the kernel or our init gave up, or NULL if neither said. */
const char *console_failure(void);

void console_print_end(void);

#endif
