/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the checkers share: the command line, the input and its faults. */
#include <stdio.h>
#include <stdlib.h>

#include "disassembly.h"
#include "verdict.h"

#define MAX_ERRORS_SHOWN 10

static unsigned long line_number, errors;

void start_checker(int argc, char **argv, const char *summary,
                   const GOptionEntry *options)
{
    g_autoptr(GOptionContext) context = g_option_context_new("PROGRAM");
    g_autoptr(GError) error = NULL;

    g_option_context_set_summary(context, summary);
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc != 2) {
        g_printerr("%s\n", error ? error->message : "name one program");
        exit(2);
    }
    disassemble(argv[1]);
}

void for_each_line(void (*check)(char *line))
{
    char *line = NULL;
    size_t size = 0;

    while (getline(&line, &size, stdin) >= 0) {
        line_number++;
        check(line);
    }
    free(line);
    line_number = 0;
}

void expect(bool holds, const char *format, ...)
{
    g_autofree char *message = NULL;
    va_list args;

    if (holds || ++errors > MAX_ERRORS_SHOWN) {
        return;
    }
    va_start(args, format);
    message = g_strdup_vprintf(format, args);
    va_end(args);
    if (line_number) {
        printf("line %lu: ", line_number);
    }
    puts(message);
}

int verdict(void)
{
    printf("%lu errors\n", errors);
    return errors ? EXIT_FAILURE : EXIT_SUCCESS;
}
