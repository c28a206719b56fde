/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The findings that --strict lets pass. */
#ifndef BRBE_VM_KNOWN_FINDINGS_H
#define BRBE_VM_KNOWN_FINDINGS_H

#include <glib.h>
#include <stdbool.h>

/*
 * Reads our own list and then the lists in @paths. Fails, naming the line, on
 * bad syntax or an unknown rule. The caller releases the array.
 */
GPtrArray *known_findings_load(GStrv paths);

/*
 * Flattens @known, which may be NULL, into strings for a recording. The caller
 * frees the strings.
 */
GStrv known_findings_pack(const GPtrArray *known);

/* Undoes known_findings_pack(). The result points into @fields. */
GPtrArray *known_findings_unpack(GStrv fields);

/*
 * Whether an entry of @known matches @rule, a part of the finding's first line
 * @text, and one of @functions, which are those of every place that the finding
 * names.
 */
bool known_findings_match(const GPtrArray *known, const char *rule,
                          const GPtrArray *functions, const char *text);

#endif
