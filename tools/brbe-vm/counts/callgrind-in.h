/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a profile that we have written, and adds it up by function. */
#ifndef BRBE_VM_CALLGRIND_IN_H
#define BRBE_VM_CALLGRIND_IN_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { INSTRUCTIONS, CYCLES, EVENTS };

typedef struct {
    char *name;         /* "FUNCTION [OBJECT]", or the kernel's "FUNCTION" */
    uint64_t calls;
    uint64_t own[EVENTS];
    uint64_t inclusive[EVENTS];
    uint64_t in_callees[EVENTS];
    bool has_caller;
} FunctionCost;

typedef struct {
    bool has_cycles;
    uint64_t total[EVENTS];
    GHashTable *functions;  /* of FunctionCost, by name */
} Profile;

/*
 * Reads @text, which is changed. Returns NULL or, if the text is no whole
 * profile of ours, what is wrong. Nothing is ever freed. With @joins_namesakes,
 * NAME#2 counts as NAME, since another build may number such functions anew.
 */
char *callgrind_read(Profile *profile, char *text, bool joins_namesakes);

#endif
