/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * brbe-perf preloads this library into perf, so that every subcommand sees the
 * guest's files. Few subcommands have --symfs, and most containers forbid a
 * mount namespace.
 *
 * This file wraps the calls by which Debian's perf, libdw and libelf look up a
 * whole path; "nm -Du" lists their imports. The headers that declare the calls
 * are left out, since they rename some calls and define others inline.
 */
#include <dlfcn.h>
#include <err.h>
#include <string.h>
#include <sys/syscall.h>

#include "view.h"

/* unistd.h's X_OK */
#define EXECUTE_OK 1

#define NEXT(name) ((typeof(name) *)dlsym(RTLD_NEXT, #name))
#define LIST(...) __VA_ARGS__

/* Defines a wrapper of @name that passes the first argument through @map. */
#define REDIRECT(type, name, map, parameters, arguments)        \
    type name(const char *path LIST parameters)                 \
    {                                                           \
        char buffer[PATH_MAX];                                  \
                                                                \
        return NEXT(name)(map(path, buffer) LIST arguments);    \
    }

#define REDIRECT_1(type, name, map, type_a) \
    REDIRECT(type, name, map, (, type_a a), (, a))
#define REDIRECT_2(type, name, map, type_a, type_b) \
    REDIRECT(type, name, map, (, type_a a, type_b b), (, a, b))

REDIRECT_2(int, open, view_contents, int, unsigned)
REDIRECT_2(int, open64, view_contents, int, unsigned)
REDIRECT_1(int, __open_2, view_contents, int)
REDIRECT_1(int, __open64_2, view_contents, int)
REDIRECT_1(void *, fopen, view_contents, const char *)
REDIRECT_1(void *, fopen64, view_contents, const char *)
REDIRECT_1(int, stat, view_path, void *)
REDIRECT_1(int, stat64, view_path, void *)
REDIRECT_1(int, lstat64, view_path, void *)
REDIRECT_2(long, readlink, view_path, char *, size_t)
REDIRECT_1(char *, realpath, view_path, char *)
REDIRECT_2(char *, __realpath_chk, view_path, char *, size_t)
REDIRECT(void *, opendir, view_path, (), ())

int access(const char *path, int mode)
{
    char buffer[PATH_MAX];

    /* A program that perf means to run, such as a pager, is the host's. */
    return NEXT(access)(mode & EXECUTE_OK ? path : view_path(path, buffer),
                        mode);
}

/* objdump and addr2line get the guest's program as an argument. */
int execvp(const char *file, char *const argv[])
{
    size_t count = 0;

    while (argv[count]) {
        count++;
    }

    char buffers[count + 1][PATH_MAX];
    const char *mapped[count + 1];

    mapped[0] = argv[0];
    for (size_t i = 1; i <= count; i++) {
        /* After "sh -c" comes a command, such as the pager. */
        bool is_command = i == 2 && strcmp(argv[1], "-c") == 0;

        mapped[i] = is_command ? argv[i] : view_contents(argv[i], buffers[i]);
    }
    return NEXT(execvp)(file, (char *const *)mapped);
}

/* Stops "mem record", "kvm top" and the like before they replace perf.data. */
long syscall(long number, long a, long b, long c, long d, long e, long f)
{
    if (number == SYS_perf_event_open && view_is_active()) {
        errx(1, "this would be about the host; run it in the guest, with "
                "brbe-vm");
    }
    return NEXT(syscall)(number, a, b, c, d, e, f);
}
