/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Parses numbers with units, from a table of units for each quantity. */
#include "plan/quantities.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *spellings;
    double factor;
} Unit;

/* Nobody means a power of ten by 2GB of memory. */
static const Unit sizes[] = {
    { "k|kb|ki|kib", 1.0 / 1024 },
    { "m|mb|mi|mib", 1 },
    { "g|gb|gi|gib", 1024 },
    { "t|tb|ti|tib", 1024 * 1024 },
    { 0 },
};

static const Unit durations[] = {
    { "ms|msec", 0.001 },
    { "s|secs?|seconds?", 1 },
    { "m|mins?|minutes?", 60 },
    { "h|hrs?|hours?", 60 * 60 },
    { "d|days?", 24 * 60 * 60 },
    { 0 },
};

static const Unit counts[] = {
    { "k|ki", 1024 },
    { "m|mi", 1024 * 1024 },
    { 0 },
};

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* Returns the unit that @word spells, or NULL. */
static const Unit *find_unit(const Unit *units, const char *word)
{
    for (; units->spellings; units++) {
        g_autofree char *pattern = g_strdup_printf("^(%s)$", units->spellings);

        if (g_regex_match_simple(pattern, word,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
            return units;
        }
    }
    return NULL;
}

/* Takes one bare number, or numbers with ever smaller units, which add up. */
static bool parse_quantity(const char *text, const Unit *units, double *total)
{
    const Unit *previous = NULL;

    *total = 0;
    do {
        char *end;
        double number = g_ascii_strtod(text, &end);
        const char *rest = skip_spaces(end);
        g_autofree char *word =
            g_strndup(rest, strspn(rest, G_CSET_a_2_z G_CSET_A_2_Z));
        const Unit *unit = find_unit(units, word);

        if (end == text || !(number >= 0)) {
            return false;
        }
        if (!*rest && !previous) {
            *total = number;
            return true;
        }
        if (!unit || (previous && unit >= previous)) {
            return false;
        }
        *total += number * unit->factor;
        previous = unit;
        text = skip_spaces(rest + strlen(word));
    } while (*text);
    return true;
}

bool parse_mebibytes(const char *text, double *mebibytes)
{
    return parse_quantity(text, sizes, mebibytes);
}

bool parse_seconds(const char *text, double *seconds)
{
    return parse_quantity(text, durations, seconds);
}

bool parse_count(const char *text, double *count)
{
    return parse_quantity(text, counts, count);
}
