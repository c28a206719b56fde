/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Parses the part of Callgrind's format that callgrind-out.c uses. */
#include "counts/callgrind-in.h"

#include <string.h>

#include "counts/call-graph.h"
#include "counts/callgrind-out.h"
#include "counts/candidates.h"

typedef struct {
    Profile *profile;
    GHashTable *objects, *functions;    /* names, by number */
    const char *object, *callee_object;
    FunctionCost *function, *callee;
    bool joins_namesakes, is_ours, is_in_call, is_whole;
} Reader;

/* @value is "(NUMBER) NAME", or "(NUMBER)" after that. Returns NULL if not. */
static char *name_in(GHashTable *names, char *value)
{
    char *name = strchr(value, ')');
    gpointer number = GSIZE_TO_POINTER(g_ascii_strtoull(value + !!*value, NULL,
                                                        10));

    if (*value == '(' && name && name[1] == ' ') {
        g_hash_table_insert(names, number, name + 2);
    }
    return *value == '(' ? g_hash_table_lookup(names, number) : NULL;
}

/* Only an object's last name counts, so two builds' trees may differ. */
static char *full_name(const char *object, const char *function)
{
    g_autofree char *base = g_path_get_basename(object);

    if (g_str_equal(object, KERNEL_NAME) || g_str_equal(object, "???")) {
        return g_strdup(function);
    }
    if (is_module_path(base)) {
        *strstr(base, ".ko") = '\0';
    }
    return g_strdup_printf("%s [%s]", function, base);
}

static FunctionCost *function_in(Reader *reader, const char *object,
                                 char *value)
{
    char *function = name_in(reader->functions, value);
    char *number = function ? strrchr(function, '#') : NULL;
    g_autofree char *name = NULL;
    FunctionCost *cost;

    if (!object || !function) {
        return NULL;
    }
    if (reader->joins_namesakes && number &&
        !number[1 + strspn(number + 1, G_CSET_DIGITS)]) {
        *number = '\0';
    }
    name = full_name(object, function);
    cost = g_hash_table_lookup(reader->profile->functions, name);
    if (!cost) {
        cost = g_new0(FunctionCost, 1);
        cost->name = g_steal_pointer(&name);
        g_hash_table_insert(reader->profile->functions, cost->name, cost);
    }
    return cost;
}

static bool read_numbers(const Reader *reader, char *text,
                         uint64_t numbers[EVENTS])
{
    for (int event = 0; event <= reader->profile->has_cycles; event++) {
        char *start = text;

        numbers[event] = g_ascii_strtoull(start, &text, 10);
        if (text == start) {
            return false;
        }
    }
    return !*text;
}

static bool read_cost(Reader *reader, char *line)
{
    uint64_t cost[EVENTS] = { 0 };

    if (!reader->function || (reader->is_in_call && !reader->callee) ||
        !read_numbers(reader, strchrnul(line, ' '), cost)) {
        return false;
    }
    for (int event = 0; event < EVENTS; event++) {
        if (reader->is_in_call) {
            reader->callee->inclusive[event] += cost[event];
            reader->function->in_callees[event] += cost[event];
        } else {
            reader->function->own[event] += cost[event];
            reader->profile->total[event] += cost[event];
        }
    }
    reader->is_in_call = false;
    return true;
}

static bool read_calls(Reader *reader, const char *value)
{
    if (!reader->callee || !reader->function) {
        return false;
    }
    /* A task that was first seen within a function has not called that. */
    if (!g_str_equal(reader->function->name, ROOT_NAME)) {
        reader->callee->calls += g_ascii_strtoull(value, NULL, 10);
    }
    reader->callee->has_caller = reader->is_in_call = true;
    return true;
}

static bool read_line(Reader *reader, char *line)
{
    char *value = line + strcspn(line, "=:");
    uint64_t totals[EVENTS] = { 0 };

    if (g_ascii_isdigit(*line)) {
        return read_cost(reader, line);
    }
    if (!*line || *line == '#' || !*value) {
        return !*line || *line == '#';
    }
    *value++ = '\0';
    if (g_str_equal(line, "ob")) {
        reader->object = name_in(reader->objects, value);
    } else if (g_str_equal(line, "cob")) {
        reader->callee_object = name_in(reader->objects, value);
    } else if (g_str_equal(line, "fn")) {
        reader->function = function_in(reader, reader->object, value);
    } else if (g_str_equal(line, "cfn")) {
        reader->callee = function_in(reader, reader->callee_object, value);
    } else if (g_str_equal(line, "calls")) {
        return read_calls(reader, value);
    } else if (g_str_equal(line, "creator")) {
        reader->is_ours = g_str_equal(g_strstrip(value), CALLGRIND_CREATOR);
    } else if (g_str_equal(line, "events")) {
        reader->profile->has_cycles = strstr(value, "Cycles");
    } else if (g_str_equal(line, "totals")) {
        reader->is_whole = read_numbers(reader, value, totals) &&
            memcmp(totals, reader->profile->total, sizeof(totals)) == 0;
    }
    return true;
}

/* Code that is entered by a conditional branch, or fallen into, has no call. */
static void complete(gpointer name, gpointer function, gpointer profile)
{
    FunctionCost *cost = function;

    for (int event = 0; event < EVENTS; event++) {
        uint64_t at_least = cost->own[event] +
                            (cost->has_caller ? 0 : cost->in_callees[event]);

        cost->inclusive[event] = CLAMP(cost->inclusive[event], at_least,
                                       ((Profile *)profile)->total[event]);
    }
}

char *callgrind_read(Profile *profile, char *text, bool joins_namesakes)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    g_autoptr(GHashTable) objects = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    Reader reader = {
        .profile = profile, .objects = objects, .functions = functions,
        .joins_namesakes = joins_namesakes,
    };
    bool is_sound = true;
    unsigned number = 0;

    *profile = (Profile) {
        .functions = g_hash_table_new(g_str_hash, g_str_equal),
    };
    if (g_str_has_prefix(text, byte_order_mark)) {
        text += strlen(byte_order_mark);
    }
    for (; text && is_sound; number++) {
        char *line = strsep(&text, "\n");

        is_sound = read_line(&reader, g_strstrip(line));
    }
    if (!reader.is_ours) {
        return g_strdup("is not a file from --profile-out, in UTF-8");
    }
    if (!is_sound) {
        return g_strdup_printf("is damaged at line %u", number);
    }
    g_hash_table_foreach(profile->functions, complete, profile);
    return reader.is_whole ? NULL :
           g_strdup("is cut short or edited: it does not add up to its totals");
}
