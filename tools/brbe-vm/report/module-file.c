/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Matches modules' names with the names of files. */
#include "report/module-file.h"

#include <dirent.h>
#include <string.h>

#include "base/util.h"
#include "report/added-symbols.h"

/* The current directory may be a home, with millions of files below. */
#define MOST_ENTRIES 50000

/* Linux has '_' in a module's name wherever its file has '-'. */
static bool is_file_of(const char *path, const char *module)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *start = g_strconcat(module, ".ko", NULL);

    return g_str_has_prefix(g_strdelimit(name, "-", '_'), start);
}

/* Lists the .ko files in the current directory, and below it if @descends. */
static GPtrArray *list_nearby(bool descends)
{
    g_autoptr(GPtrArray) dirs = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *files = g_ptr_array_new();
    unsigned seen = 0;

    g_ptr_array_add(dirs, g_strdup(""));
    for (guint i = 0; i < dirs->len && seen < MOST_ENTRIES; i++) {
        const char *start = dirs->pdata[i];
        DIR *dir = opendir(*start ? start : ".");

        for (struct dirent *entry; dir && (entry = readdir(dir)); seen++) {
            if (g_str_has_suffix(entry->d_name, ".ko")) {
                g_ptr_array_add(files, g_strconcat(start, entry->d_name, NULL));
            } else if (descends && entry->d_type == DT_DIR &&
                       *entry->d_name != '.') {
                g_ptr_array_add(dirs,
                                g_strconcat(start, entry->d_name, "/", NULL));
            }
        }
        g_clear_pointer(&dir, closedir);
    }
    return files;
}

/* Returns NULL if there are several, since a wrong build has wrong lines. */
static char *find_nearby(const char *module, bool descends)
{
    static GPtrArray *lists[2];
    GPtrArray *files = lists[descends] ?: list_nearby(descends);
    const char *found = NULL;

    lists[descends] = files;
    for (guint i = 0; i < files->len; i++) {
        if (is_file_of(files->pdata[i], module)) {
            if (found) {
                return NULL;
            }
            found = files->pdata[i];
        }
    }
    return g_strdup(found);
}

static char *find_in_index(const Kernel *kernel, const char *module)
{
    g_autofree char *index =
        kernel->modules ? find_in(kernel->modules, "modules.dep") : NULL;
    g_auto(GStrv) lines = read_lines(index);

    for (char **line = lines; line && *line; line++) {
        *strchrnul(*line, ':') = '\0';
        if (is_file_of(*line, module)) {
            return g_build_filename(kernel->modules, *line, NULL);
        }
    }
    return NULL;
}

char *module_file_find(const Kernel *kernel, const char *module)
{
    const AddedSymbols *added;

    for (unsigned i = 0; (added = added_symbols_get(i)); i++) {
        if (is_file_of(added->path, module)) {
            return g_strdup(added->path);
        }
    }
    return find_nearby(module, false) ?: find_in_index(kernel, module) ?:
           find_nearby(module, true);
}
