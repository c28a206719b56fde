/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Collects coverage by source file, and writes it as an LCOV tracefile. */
#ifndef BRBE_VM_TRACEFILE_H
#define BRBE_VM_TRACEFILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint64_t entries, at_least;     /* the second counts if the first is 0 */
    bool has_statement, has_code;   /* only a line with both is listed */
    bool has_branched;
} LineCount;

/* Each @source is an interned path. */

/* Returns the line's count, which lasts. A new line's is all 0. */
LineCount *tracefile_line(const char *source, uint32_t line);

/* Adds the conditional branch at @address, which ran @runs times. */
void tracefile_add_branch(const char *source, uint32_t line, uint64_t address,
                          uint64_t runs, uint64_t taken);

/* Adds @calls to the function @name, which is copied. */
void tracefile_add_function(const char *source, uint32_t line, const char *name,
                            uint64_t calls);

typedef struct {
    size_t files, missing_files, lines, lines_run;
} TracefileTotals;

TracefileTotals tracefile_write(FILE *out);

#endif
