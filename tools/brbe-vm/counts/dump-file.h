/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The code counts as QEMU dumps them, checked so that all sites are valid. */
#ifndef BRBE_VM_DUMP_FILE_H
#define BRBE_VM_DUMP_FILE_H

#include <glib.h>
#include <stdbool.h>

#include "counts/dump.h"

typedef struct {
    CountsHeader header;
    const CountsPage *pages;
    const CountsRecord *records;
    GPtrArray *paths;   /* indexed by CountsPage.file, so the first is NULL */
} Dump;

/* Fills in @dump, which points into @bytes. Returns false if they are unfit. */
bool dump_read(Dump *dump, GBytes *bytes);

#endif
