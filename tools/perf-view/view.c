/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Decides which paths lead to the guest's files, and which are hidden.
 *
 * The guest had its own system and kernel, and saw the host's files only in
 * shares. A path outside the system may have been in a share, so is not mapped.
 */
#include "view.h"

#include <elf.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOWHERE ""

/* A pattern also matches every path below it. */
static const char *const from_guest[] = {
    "/bin", "/boot", "/lib", "/sbin", "/usr/bin", "/usr/lib", "/usr/libexec",
    "/usr/sbin",
    /* brbe-perf's settings, which ~/.perfconfig overrides */
    "/etc/perfconfig",
    NULL
};

static const char *const from_host[] = {
    "/lib/terminfo", "/usr/lib/terminfo", NULL
};

static const char *const hidden[] = {
    "/proc/kallsyms", "/proc/kcore", "/proc/modules", "/proc/version",
    "/sys/kernel", "/sys/module",
    /* perf would enter the namespace of a host process with the same PID. */
    "/proc/[0-9]*",
    /* perf's copy of its own vDSO */
    "/tmp/perf-vdso*",
    NULL
};

static const char *view;
static char **arguments;
static char start_dir[PATH_MAX];

static void __attribute__((constructor)) find_view(int argc, char **argv)
{
    if (strcmp(program_invocation_short_name, "perf") == 0) {
        /* A copy, since perf's parser of options overwrites argv. */
        arguments = calloc(argc + 1, sizeof(*argv));
        if (!arguments) {
            err(1, "cannot hold the command line");
        }
        memcpy(arguments, argv, argc * sizeof(*argv));
        view = getenv("BRBE_PERF_VIEW");
    }
    if (!getcwd(start_dir, sizeof(start_dir))) {
        start_dir[0] = '\0';
    }
}

bool view_is_active(void)
{
    return view;
}

static bool matches(const char *path, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, path, FNM_LEADING_DIR) != 0) {
        patterns++;
    }
    return *patterns;
}

static bool is_within(const char *path, const char *dir)
{
    size_t length = strlen(dir);

    /* Not "/" or "/usr", which hold the host's own system. */
    return matches(dir, from_guest) && strncmp(path, dir, length) == 0 &&
           (!path[length] || path[length] == '/' || dir[length - 1] == '/');
}

/* Whether the user named @path, as in "-k PATH", "-kPATH" or "--symfs=PATH" */
static bool is_named_by_user(const char *path)
{
    for (char **word = arguments + 1; *word; word++) {
        const char *named = **word == '-' ? strchr(*word, '/') : *word;

        if (named && is_within(path, named)) {
            return true;
        }
    }
    return false;
}

const char *view_path(const char *path, char buffer[PATH_MAX])
{
    const char *plain = path;

    if (!view || !path) {
        return path;
    }
    /* perf joins an empty root to a path with one more slash. */
    while (plain[0] == '/' && plain[1] == '/') {
        plain++;
    }
    if (matches(plain, hidden)) {
        return NOWHERE;
    }
    /* The launcher shares the current directory, even /usr/lib/app. */
    if (!matches(plain, from_guest) || matches(plain, from_host) ||
        is_within(plain, start_dir)) {
        return path;
    }
    if (snprintf(buffer, PATH_MAX, "%s%s", view, plain) >= PATH_MAX) {
        return NOWHERE;
    }
    /* Prefer the guest's file even so, for the sake of "--dsos /usr/bin/ls". */
    return is_named_by_user(plain) && faccessat(AT_FDCWD, buffer, F_OK, 0) < 0 ?
           path : buffer;
}

static bool is_foreign_program(const char *path)
{
    Elf32_Ehdr header;  /* As far as e_machine, both classes are alike. */
    struct stat info;
    bool is_foreign;
    int fd;

    /* calls.c leaves the *at() calls alone. A FIFO must not be opened. */
    if (fstatat(AT_FDCWD, path, &info, 0) < 0 || !S_ISREG(info.st_mode) ||
        info.st_size < (off_t)sizeof(header)) {
        return false;
    }
    fd = openat(AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    is_foreign = read(fd, &header, sizeof(header)) == sizeof(header) &&
                 memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
                 header.e_machine != EM_AARCH64 && header.e_machine != EM_ARM;
    close(fd);
    return is_foreign;
}

const char *view_contents(const char *path, char buffer[PATH_MAX])
{
    path = view_path(path, buffer);
    return view && path && is_foreign_program(path) ? NOWHERE : path;
}
