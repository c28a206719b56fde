/* SPDX-License-Identifier: GPL-2.0-or-later */
/* For the files that build a QEMU's command line. */
#ifndef BRBE_VM_QEMU_OPTIONS_H
#define BRBE_VM_QEMU_OPTIONS_H

#include <glib.h>

/* Adds @option and its value to @args. */
static inline G_GNUC_PRINTF(3, 4)
void add(GStrvBuilder *args, const char *option, const char *format, ...)
{
    g_autofree char *value = NULL;
    va_list list;

    va_start(list, format);
    value = g_strdup_vprintf(format, list);
    va_end(list);
    g_strv_builder_add_many(args, option, value, NULL);
}

#endif
