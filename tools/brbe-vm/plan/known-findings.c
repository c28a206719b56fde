/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Parses lists of known findings, and matches findings against them. */
#include "plan/known-findings.h"

#include <string.h>

#include "base/paths.h"
#include "base/util.h"
#include "plan/input-file.h"
#include "plan/kernel.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MAX_LIST_MIB 16

enum { RULE, FUNCTION, TEXT };

/* tests/launcher/strict.sh checks that these rules are the emulator's. */
static const char *const rules[] = {
    "buffer-fault", "buffer-range", "foreign-record", "incomplete-drain",
    "inject-while-allowed", "malformed-inject", "missing-drain",
    "missing-isb", "outlived-record", "read-while-recording", "regime-change",
    "reserved-value", "stale-record", "unknown-state", "write-while-enabled",
    "wrong-freeze", NULL,
};

static GStrv read_list(const char *path)
{
    g_autoptr(GString) list =
        input_file_read("--known-findings", path, MAX_LIST_MIB);
    const char *text = list->str;

    if (strlen(text) != list->len) {
        fail("--known-findings: '%s' is not text in UTF-8; it may be UTF-16",
             path);
    }
    return g_regex_split_simple("\r\n|\r|\n",
                                g_str_has_prefix(text, BYTE_ORDER_MARK) ?
                                text + strlen(BYTE_ORDER_MARK) : text,
                                G_REGEX_RAW, 0);
}

static void check_rule(const char *pattern, const char *path, unsigned line)
{
    for (const char *const *rule = rules; *rule; rule++) {
        if (g_pattern_match_simple(pattern, *rule)) {
            return;
        }
    }
    fail("%s:%u: there is no rule '%s'. The rules are: %s", path, line, pattern,
         g_strjoinv(", ", (char **)rules));
}

static void load_list(GPtrArray *known, const char *path)
{
    /* People paste from a report, so allow a colon and a function's offset. */
    g_autoptr(GRegex) syntax = g_regex_new(
        "^([[:alnum:]*?-]+):?\\s+([\\w.*?]+)(?:\\+0x\\w+)?(?:\\s+([ -~]*))?$",
        G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = read_list(path);

    for (unsigned i = 0; lines[i]; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *rule = NULL, *text = NULL;
        GStrv entry;

        *strchrnul(lines[i], '#') = '\0';
        if (!*g_strstrip(lines[i])) {
            continue;
        }
        if (!g_regex_match(syntax, lines[i], 0, &match)) {
            fail("%s:%u: a known finding is RULE FUNCTION [TEXT] in ASCII, "
                 "not '%s'", path, i + 1, lines[i]);
        }
        rule = g_match_info_fetch(match, 1 + RULE);
        text = g_match_info_fetch(match, 1 + TEXT);
        entry = g_new0(char *, TEXT + 2);
        entry[RULE] = g_ascii_strdown(rule, -1);
        check_rule(entry[RULE], path, i + 1);
        entry[FUNCTION] = g_match_info_fetch(match, 1 + FUNCTION);
        entry[TEXT] = g_strdup_printf("*%s*", text ?: "");
        g_ptr_array_add(known, entry);
    }
}

GPtrArray *known_findings_load(GStrv paths)
{
    g_autofree char *ours = tool_path("brbe-vm/known-findings");
    GPtrArray *known =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

    load_list(known, ours);
    for (; *paths; paths++) {
        load_list(known, *paths);
    }
    return known;
}

GStrv known_findings_pack(const GPtrArray *known)
{
    g_autoptr(GStrvBuilder) fields = g_strv_builder_new();

    for (guint i = 0; known && i < known->len; i++) {
        g_strv_builder_addv(fields, known->pdata[i]);
    }
    return g_strv_builder_end(fields);
}

GPtrArray *known_findings_unpack(GStrv fields)
{
    GPtrArray *known = g_ptr_array_new();

    for (guint i = 0, count = g_strv_length(fields); i + TEXT < count;
         i += TEXT + 1) {
        g_ptr_array_add(known, fields + i);
    }
    return known;
}

/*
 * @pattern may match the whole symbol, or the name as it is in the source:
 * without the hypervisor's prefix or a suffix such as ".isra.0".
 */
static bool function_matches(const char *pattern, const char *symbol)
{
    const char *name = g_str_has_prefix(symbol, HYPERVISOR_PREFIX) ?
                       symbol + strlen(HYPERVISOR_PREFIX) : symbol;
    g_autofree char *plain = g_strndup(name, strcspn(name, "."));

    return g_pattern_match_simple(pattern, symbol) ||
           g_pattern_match_simple(pattern, plain);
}

bool known_findings_match(const GPtrArray *known, const char *rule,
                          const GPtrArray *functions, const char *text)
{
    for (guint i = 0; i < known->len; i++) {
        char **entry = known->pdata[i];

        if (!g_pattern_match_simple(entry[RULE], rule) ||
            !g_pattern_match_simple(entry[TEXT], text)) {
            continue;
        }
        for (guint j = 0; j < functions->len; j++) {
            if (function_matches(entry[FUNCTION], functions->pdata[j])) {
                return true;
            }
        }
    }
    return false;
}
