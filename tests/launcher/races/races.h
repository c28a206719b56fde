/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A race, as planted.c describes it and rounds.c runs it. */
#ifndef RACES_H
#define RACES_H

#include <linux/types.h>

/*
 * In each round CPU 0 prepares, both CPUs do some other work and then their
 * step, and CPU 0 checks. Any of the functions may be NULL.
 */
typedef struct {
    const char *name;
    unsigned rounds;
    int (*start)(void);
    void (*prepare)(void);
    void (*steps[2])(void);
    bool (*is_right)(void);
    void (*stop)(void);
} Race;

/* Ends with an entry that has no name. */
extern const Race races[];

/* Whether to run the variant without the race */
extern bool correct;

#endif
