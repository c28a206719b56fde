/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs tools/brbe-guest, and remembers its answers in the cache. */
#include "base/guest-parts.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>

#include "base/cache.h"
#include "base/paths.h"
#include "base/util.h"

/* The cache counts each answer as 1 MiB. */
#define MOST_ANSWERS 64

static void end_with_parent(gpointer unused)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

char *guest_part_path(const char *part, char *const *args)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *script = tool_path("brbe-guest");
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) argv = NULL;
    g_autofree char *output = NULL;
    int status;

    g_strv_builder_add_many(builder, script, part, NULL);
    if (args) {
        g_strv_builder_addv(builder, (const char **)args);
    }
    argv = g_strv_builder_end(builder);
    if (!g_spawn_sync(NULL, argv, NULL, G_SPAWN_DEFAULT, end_with_parent, NULL,
                      &output, NULL, &status, &error)) {
        fail("%s", error->message);
    }
    if (status != 0) {
        fail("could not prepare the guest's %s", part);
    }
    return g_strchomp(g_steal_pointer(&output));
}

static char *answer_file(const char *part, char *const *args)
{
    g_autofree char *script = tool_path("brbe-guest");
    g_autofree char *identity = file_identity(script);
    g_autofree char *dir = cache_path("guest-paths");
    g_autofree char *whole_dir = g_canonicalize_filename(dir, NULL);
    g_autoptr(GString) key = g_string_new(identity);
    g_autofree char *name = NULL;

    /* A copy of the cache must not lead back to the original. */
    append_shell_word(key, whole_dir);
    append_shell_word(key, part);
    for (; args && *args; args++) {
        append_shell_word(key, *args);
    }
    name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, key->str, -1);
    return g_build_filename(dir, name, NULL);
}

char *guest_fixed_part_path(const char *part, char *const *args)
{
    g_autofree char *file = answer_file(part, args);
    g_autoptr(GString) answer = NULL;
    char *path = NULL;

    if (g_file_get_contents(file, &path, NULL, NULL) &&
        g_file_test(path, G_FILE_TEST_EXISTS)) {
        return path;
    }
    g_free(path);
    path = guest_part_path(part, args);
    answer = g_string_new(path);
    cache_store(file, answer, MOST_ANSWERS);
    return path;
}

bool guest_part_is_cached(const char *path)
{
    g_autofree char *parts = cache_path("guest");
    g_autofree char *real_parts = realpath(parts, NULL);

    return real_parts && path_contains(real_parts, path);
}
