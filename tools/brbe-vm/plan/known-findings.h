/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The findings that --strict lets pass. */
#ifndef BRBE_VM_KNOWN_FINDINGS_H
#define BRBE_VM_KNOWN_FINDINGS_H

#include <glib.h>
#include <stdbool.h>

/* Ours, and then those in @paths. Fails on a file that makes no sense. */
GPtrArray *known_findings_load(GStrv paths);

/* As strings to be stored, and back. @known may be NULL. */
GStrv known_findings_pack(const GPtrArray *known);
GPtrArray *known_findings_unpack(GStrv fields);

/* @functions are those of every place that the finding names. */
bool known_findings_match(const GPtrArray *known, const char *rule,
                          const GPtrArray *functions, const char *text);

#endif
