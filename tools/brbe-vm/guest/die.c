/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives up, with a line on the console that the launcher looks for. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/reboot.h>
#include <termios.h>
#include <unistd.h>

#include "guest.h"

void die(const char *format, ...)
{
    int error = errno;
    char text[1024];
    va_list args;

    va_start(args, format);
    vsnprintf(text, sizeof(text), format, args);
    va_end(args);
    dprintf(STDERR_FILENO, "\n" INIT_FAILURE "%s%s%s\n", text,
            error ? ": " : "", error ? strerror(error) : "");
    tcdrain(STDERR_FILENO);
    reboot(RB_POWER_OFF);
    _exit(EXIT_FAILURE);
}
