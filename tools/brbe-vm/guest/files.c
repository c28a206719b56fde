/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small helpers for files. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "guest.h"

void make_directories(const char *path)
{
    char partial[PATH_MAX];

    snprintf(partial, sizeof(partial), "%s/", path);
    for (char *end = strchr(partial + 1, '/'); end;
         end = strchr(end + 1, '/')) {
        *end = '\0';
        mkdir(partial, 0755);
        *end = '/';
    }
}

void write_file(const char *path, const char *text)
{
    int fd;

    unlink(path);
    fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0 || !write_all(fd, text, strlen(text))) {
        die("cannot write %s", path);
    }
    close(fd);
}

void set_sysctl(const char *path, const char *value)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);

    write_all(fd, value, strlen(value));
    close(fd);
}

void keep_from_initramfs(const char *name)
{
    int from = open(name, O_RDONLY | O_CLOEXEC), to;
    char path[PATH_MAX];
    struct stat file;

    if (fstat(from, &file) < 0) {
        return;
    }
    snprintf(path, sizeof(path), OWN_DIR "/%s", name);
    to = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, file.st_mode);
    if (to < 0 || sendfile(to, from, NULL, INT_MAX) < 0) {
        die("cannot make %s", path);
    }
    close(to);
    close(from);
    unlink(name);
}
