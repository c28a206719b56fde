/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Converts and checks the value of a single option. */
#include "plan/option-values.h"

#include <pwd.h>
#include <string.h>

#include "base/util.h"
#include "plan/input-file.h"
#include "plan/quantities.h"

#define MAX_MEBIBYTES (1 << 30)
#define MAX_TIMEOUT (G_MAXUINT / 1000)

unsigned parse_number(const char *option, const char *text, unsigned max)
{
    g_autofree char *digits = g_strstrip(g_strdup(text));
    guint64 value;

    if (!g_ascii_string_to_unsigned(digits, 10, 1, max, &value, NULL)) {
        fail("%s takes a number from 1 to %u, not '%s'", option, max, text);
    }
    return value;
}

guint64 parse_seed(const char *text)
{
    g_autofree char *digits = g_strstrip(g_strdup(text));
    bool is_hex = g_ascii_strncasecmp(digits, "0x", 2) == 0;
    guint64 seed;

    if (!g_ascii_string_to_unsigned(digits + (is_hex ? 2 : 0), is_hex ? 16 : 10,
                                    0, G_MAXUINT64, &seed, NULL)) {
        fail("--seed takes a whole number of up to 64 bits, not '%s'", text);
    }
    return seed;
}

double parse_timeout(const char *text)
{
    double seconds;

    if (!parse_seconds(text, &seconds) || seconds > MAX_TIMEOUT) {
        fail("--timeout takes a time such as 90, 30s or 5m, up to 49 days, "
             "not '%s'", text);
    }
    return seconds;
}

unsigned parse_memory(const char *text)
{
    double mebibytes;

    if (!parse_mebibytes(text, &mebibytes) || mebibytes < 1 ||
        mebibytes > MAX_MEBIBYTES) {
        fail("--memory takes a size such as 512M or 1.5G, not '%s'", text);
    }
    return (unsigned)mebibytes;
}

GStrv split_lists(GStrv lists)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (; *lists; lists++) {
        g_auto(GStrv) words = g_strsplit_set(*lists, ", \t\r\n", -1);

        for (char **word = words; *word; word++) {
            if (**word) {
                g_strv_builder_add(names, *word);
            }
        }
    }
    return g_strv_builder_end(names);
}

GStrv split_words(const char *option, GStrv texts)
{
    g_autoptr(GStrvBuilder) args = g_strv_builder_new();

    for (; *texts; texts++) {
        g_autoptr(GError) error = NULL;
        g_auto(GStrv) words = NULL;

        if (g_shell_parse_argv(*texts, NULL, &words, &error)) {
            g_strv_builder_addv(args, (const char **)words);
        } else if (error->code != G_SHELL_ERROR_EMPTY_STRING) {
            fail("%s: %s", option, error->message);
        }
    }
    return g_strv_builder_end(args);
}

GStrv resolve_variables(GStrv given)
{
    g_autoptr(GStrvBuilder) variables = g_strv_builder_new();

    for (; *given; given++) {
        size_t length = strcspn(*given, "=");

        if (!length || strcspn(*given, " \t\r\n") < length) {
            fail("--env takes NAME or NAME=VALUE, not '%s'", *given);
        }
        if ((*given)[length]) {
            g_strv_builder_add(variables, *given);
        } else if (g_getenv(*given)) {
            g_autofree char *variable =
                g_strconcat(*given, "=", g_getenv(*given), NULL);

            g_strv_builder_add(variables, variable);
        }
    }
    return g_strv_builder_end(variables);
}

/* A shell leaves the tilde of --kernel=~/linux alone. */
static char *expand_tilde(const char *path)
{
    const char *rest = strchrnul(path, '/');
    g_autofree char *user = NULL;
    const struct passwd *account;

    if (*path != '~' || g_file_test(path, G_FILE_TEST_EXISTS)) {
        return g_strdup(path);
    }
    user = g_strndup(path + 1, rest - path - 1);
    if (!*user) {
        return g_strconcat(g_get_home_dir(), rest, NULL);
    }
    account = getpwnam(user);
    return account ? g_strconcat(account->pw_dir, rest, NULL) : g_strdup(path);
}

void expand_path(char **path)
{
    g_autofree char *given = *path;

    *path = given ? expand_tilde(given) : NULL;
}

void resolve_file(const char *option, char **path)
{
    expand_path(path);
    *path = *path ? input_file_keep(option, *path) : NULL;
}

void resolve_path(const char *option, char **path)
{
    expand_path(path);
    if (*path && input_file_is_fleeting(*path)) {
        fail("%s: '%s' must be on a disk, not a pipe", option, *path);
    }
    *path = *path ? existing_path(option, *path) : NULL;
}

void resolve_directories(const char *option, GStrv paths)
{
    for (; *paths; paths++) {
        resolve_path(option, paths);
        if (!g_file_test(*paths, G_FILE_TEST_IS_DIR)) {
            fail("%s: '%s' is not a directory", option, *paths);
        }
    }
}

gboolean split_address(char *text, guint64 *address)
{
    char *at = strrchr(text, '@'), *digits;

    if (!at || strchr(at, '/') || g_file_test(text, G_FILE_TEST_EXISTS)) {
        return false;
    }
    *at = '\0';
    digits = g_strstrip(at + 1);
    if (!g_ascii_string_to_unsigned(
            digits + (g_ascii_strncasecmp(digits, "0x", 2) ? 0 : 2), 16, 0,
            G_MAXUINT64, address, NULL) || *address % 4) {
        fail("--symbols takes ELF@ADDRESS with a multiple of 4 in hexadecimal, "
             "such as @0xe0a0000, not '%s'", digits);
    }
    return true;
}
