/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Messages, and small helpers for files and programs. */
#include "base/util.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/io.h"
#include "base/output.h"
#include "base/progress.h"
#include "base/terminal.h"

static G_GNUC_PRINTF(1, 0) void vnote(const char *format, va_list args)
{
    g_autofree char *text = g_strdup_vprintf(format, args);
    g_autofree char *line = g_strconcat("brbe-vm: ", text, NULL);

    terminal_print_lines(line);
}

void note(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    vnote(format, args);
    va_end(args);
}

void fail(const char *format, ...)
{
    va_list args;

    progress_end();
    terminal_restore();
    va_start(args, format);
    vnote(format, args);
    va_end(args);
    output_drain();
    exit(EXIT_LAUNCHER);
}

const char *write_error_text(int error)
{
    return error == EFBIG ? "File too large; see 'ulimit -f'" :
                            g_strerror(error);
}

char *existing_path(const char *option, const char *path)
{
    char *resolved = realpath(path, NULL);

    if (!resolved || access(resolved, R_OK) < 0) {
        fail("%s: cannot read '%s': %s", option, path, g_strerror(errno));
    }
    return resolved;
}

bool path_contains(const char *dir, const char *path)
{
    return g_str_has_prefix(path, dir) &&
           (path[strlen(dir)] == '/' || path[strlen(dir)] == '\0');
}

char *find_in(const char *dir, const char *name)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);

    return access(path, F_OK) == 0 ? g_steal_pointer(&path) : NULL;
}

GStrv read_lines(const char *path)
{
    g_autofree char *text = NULL;
    GStrv lines;

    if (!path || !g_file_get_contents(path, &text, NULL, NULL)) {
        return NULL;
    }
    lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_strchomp(*line);
    }
    return lines;
}

bool any_matches(GStrv texts, const char *pattern)
{
    for (; *texts; texts++) {
        if (g_regex_match_simple(pattern, *texts, G_REGEX_RAW, 0)) {
            return true;
        }
    }
    return false;
}

GBytes *map_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = NULL;

    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        fail("'%s' is missing or is not a regular file", path);
    }
    file = g_mapped_file_new(path, false, &error);
    if (!file) {
        fail("%s", error->message);
    }
    return g_mapped_file_get_bytes(file);
}

bool bytes_contain(GBytes *bytes, const void *wanted, size_t length)
{
    size_t size;
    const void *data = g_bytes_get_data(bytes, &size);

    return size && memmem(data, size, wanted, length);
}

char *hex_of(const uint8_t *bytes, size_t length)
{
    GString *text = g_string_new(NULL);

    for (size_t i = 0; i < length; i++) {
        g_string_append_printf(text, "%02x", bytes[i]);
    }
    return g_string_free(text, false);
}

int memory_file(const void *data, size_t length)
{
    int fd = memfd_create("brbe-vm", MFD_CLOEXEC);

    if (fd < 0 || !write_all(fd, data, length)) {
        fail("cannot make a file in memory: %s", write_error_text(errno));
    }
    lseek(fd, 0, SEEK_SET);
    return fd;
}

char *descriptor_path(int fd)
{
    return g_strdup_printf("/proc/self/fd/%d", fd);
}

GBytes *decompress(const char *tool, GBytes *data)
{
    const char *argv[] = { tool, "-dc", NULL };
    int in = memory_file(g_bytes_get_data(data, NULL), g_bytes_get_size(data));
    int out = memory_file(NULL, 0);
    g_autoptr(GMappedFile) result = NULL;
    g_autoptr(GError) error = NULL;
    int status;
    GPid pid;

    if (!g_spawn_async_with_fds(NULL, (char **)argv, NULL,
                                G_SPAWN_SEARCH_PATH |
                                G_SPAWN_DO_NOT_REAP_CHILD |
                                G_SPAWN_STDERR_TO_DEV_NULL,
                                NULL, NULL, &pid, in, out, -1, &error)) {
        fail("%s", error->message);
    }
    progress_begin("unpacking with %s", tool);
    if (waitpid(pid, &status, 0) == pid && status == 0) {
        result = g_mapped_file_new_from_fd(out, false, NULL);
    } else if (!write_all(out, "", 1)) {
        fail("%s cannot write: %s", tool, write_error_text(errno));
    }
    progress_end();
    close(in);
    close(out);
    return result ? g_mapped_file_get_bytes(result) : NULL;
}

void append_shell_word(GString *line, const char *word)
{
    static const char plain[] =
        G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=_";
    g_autofree char *quoted = g_shell_quote(word);
    bool is_plain = *word && !word[strspn(word, plain)];

    g_string_append_printf(line, "%s%s", line->len ? " " : "",
                           is_plain ? word : quoted);
}

char *file_identity(const char *path)
{
    struct stat info = { 0 };

    stat(path, &info);
    return g_strdup_printf("%s %ju %jd %jd.%ld\n", path, (uintmax_t)info.st_ino,
                           (intmax_t)info.st_size,
                           (intmax_t)info.st_ctim.tv_sec, info.st_ctim.tv_nsec);
}
