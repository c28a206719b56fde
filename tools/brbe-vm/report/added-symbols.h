/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files that --symbols names. */
#ifndef BRBE_VM_ADDED_SYMBOLS_H
#define BRBE_VM_ADDED_SYMBOLS_H

#include "plan/guest-plan.h"
#include "report/source-lines.h"

typedef struct {
    const char *path;
    SourceFile *file;
    uint64_t bias;      /* where the code runs, less where it was linked */
} AddedSymbols;

/*
 * Opens the files, or fails. From now on, they and the debugging files in the
 * guest's root and beside its kernel stand in for stripped files. Call once.
 */
void added_symbols_open(const GuestPlan *plan);

/* Returns the file numbered @index, or NULL past the last. */
const AddedSymbols *added_symbols_get(unsigned index);

#endif
