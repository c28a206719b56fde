/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The generator of the oracle's random programs. */
#ifndef ORACLE_GENERATE_H
#define ORACLE_GENERATE_H

#include <stdbool.h>
#include <glib.h>

/*
 * A random program for PROGRAM_BASE, which dumps the buffer about @dumps
 * times. With @is_traced it also changes the controls over trace. The caller
 * frees it.
 */
GBytes *generate_program(guint32 seed, unsigned dumps, bool is_traced);

#endif
