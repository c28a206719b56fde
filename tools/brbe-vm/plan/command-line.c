/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Walks the words of the command line as the user typed them. */
#include "plan/command-line.h"

#include <stdbool.h>
#include <string.h>

#include "base/util.h"

static GStrv typed, guest_command;
static const GOptionEntry *entries;

void command_line_keep(GStrv words, GStrv command, const GOptionEntry *table)
{
    typed = words;
    guest_command = command;
    entries = table;
}

static bool is_option(const char *word, const char *name)
{
    g_autofree char *start = g_strconcat("--", name, NULL);

    return g_str_has_prefix(word, start) && strchr("=", word[strlen(start)]);
}

static bool takes_next_word(const char *word)
{
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        if (is_option(word, entry->long_name)) {
            return entry->arg != G_OPTION_ARG_NONE && !strchr(word, '=') &&
                   !(entry->flags & G_OPTION_FLAG_OPTIONAL_ARG);
        }
    }
    return false;
}

char *command_line_find_other(const char *const *allowed)
{
    for (char **word = typed + 1; *word; word += 1 + takes_next_word(*word)) {
        g_autofree char *name = g_strndup(*word, strcspn(*word, "="));

        if (*name == '-' && !g_strv_contains(allowed, name)) {
            return g_steal_pointer(&name);
        }
    }
    return NULL;
}

GString *command_line_with_seed(guint64 seed, const char *cpu_opts)
{
    GString *line = g_string_new(NULL);

    for (char **word = typed; *word;) {
        bool is_kept = !is_option(*word, "seed") && !is_option(*word, "runs") &&
                       !is_option(*word, "repeatable") &&
                       !is_option(*word, "record") &&
                       !g_str_equal(*word, "--");

        for (int left = 1 + takes_next_word(*word); left && *word; left--) {
            if (is_kept) {
                append_shell_word(line, *word);
            }
            word++;
        }
    }
    if (cpu_opts) {
        g_string_append_printf(line, " --cpu-opts %s", cpu_opts);
    }
    g_string_append_printf(line, " --repeatable --seed %" G_GUINT64_FORMAT "%s",
                           seed, *guest_command ? " --" : "");
    for (char **word = guest_command; *word; word++) {
        append_shell_word(line, *word);
    }
    return line;
}
