/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a file that an option names, and copies a pipe into the cache. */
#include "plan/input-file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/io.h"
#include "base/util.h"

#define MAX_COPY_MIB 512
#define CACHE_MIB (2 * MAX_COPY_MIB)

GString *input_file_read(const char *option, const char *path,
                         unsigned max_mib)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    GString *data = g_string_new(NULL);
    char buffer[1 << 16];
    ssize_t length = -1;

    while (fd >= 0 && (length = read(fd, buffer, sizeof(buffer))) > 0) {
        g_string_append_len(data, buffer, length);
        if (data->len > (size_t)max_mib << 20) {
            fail("%s: '%s' is larger than %u MiB", option, path, max_mib);
        }
    }
    if (length < 0) {
        fail("%s: cannot read '%s': %s", option, path, g_strerror(errno));
    }
    close(fd);
    return data;
}

bool input_file_is_fleeting(const char *path)
{
    struct stat info;

    return stat(path, &info) == 0 &&
           (S_ISFIFO(info.st_mode) ||
            (S_ISREG(info.st_mode) && !info.st_nlink));
}

/*
 * The copy is named by its contents, so that saved states and symbols serve the
 * same file next time.
 */
static char *copy_to_cache(const char *option, const char *path)
{
    g_autoptr(GString) data = input_file_read(option, path, MAX_COPY_MIB);
    g_autofree char *dir = cache_path("piped");
    g_autofree char *name = g_compute_checksum_for_data(
        G_CHECKSUM_SHA1, (guchar *)data->str, data->len);
    g_autofree char *copy = g_build_filename(dir, name, NULL);

    if (!data->len) {
        fail("%s: nothing came from '%s'", option, path);
    }
    if (access(copy, R_OK) < 0 && !cache_store(copy, data, CACHE_MIB)) {
        fail("%s: cannot keep a copy of '%s' in '%s': %s", option, path, dir,
             write_error_text(errno));
    }
    return existing_path(option, copy);
}

char *input_file_keep(const char *option, const char *path)
{
    return input_file_is_fleeting(path) ? copy_to_cache(option, path) :
                                          existing_path(option, path);
}
