/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What tools, and the host, want to know about the running kernel. */
#include <elf.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "guest.h"

#define CONFIG_COPY OWN_DIR "/" KERNEL_CONFIG_FILE

/* libbpf, bpftool and many scripts look in /boot for the configuration. */
void kernel_install_config(void)
{
    struct utsname system;
    char path[PATH_MAX];

    if (access(CONFIG_COPY, F_OK) < 0) {
        return;
    }
    uname(&system);
    snprintf(path, sizeof(path), "/boot/config-%s", system.release);
    make_directories("/boot");
    unlink(path);
    /* Not fatal: /boot is whatever the user's root has there. */
    if (symlink(CONFIG_COPY, path) < 0) {
        perror(path);
    }
}

static void find_build_id(GuestFacts *facts)
{
    static const struct {
        Elf64_Nhdr header;
        char owner[sizeof(ELF_NOTE_GNU)];
    } start = {
        { sizeof(ELF_NOTE_GNU), sizeof(facts->build_id), NT_GNU_BUILD_ID },
        ELF_NOTE_GNU,
    };
    char notes[1024] = "";
    int fd = open("/sys/kernel/notes", O_RDONLY | O_CLOEXEC);
    ssize_t length = read(fd, notes, sizeof(notes) - sizeof(facts->build_id));
    const char *found =
        length > 0 ? memmem(notes, length, &start, sizeof(start)) : NULL;

    close(fd);
    if (found) {
        facts->has_build_id = true;
        memcpy(facts->build_id, found + sizeof(start), sizeof(facts->build_id));
    }
}

void kernel_find_facts(GuestFacts *facts)
{
    FILE *place = fopen("/sys/kernel/vmcoreinfo", "re");

    find_build_id(facts);
    if (place) {
        if (fscanf(place, "%" SCNx64, &facts->vmcoreinfo) != 1) {
            facts->vmcoreinfo = 0;
        }
        fclose(place);
    }
}

/* Counts init too. Returns 0 if the kernel does not say. */
static unsigned running_tasks(void)
{
    FILE *load = fopen("/proc/loadavg", "re");
    unsigned running = 0;

    if (load) {
        if (fscanf(load, "%*s %*s %*s %u", &running) != 1) {
            running = 0;
        }
        fclose(load);
    }
    return running;
}

/*
 * Some of the boot goes on in the background, such as tests of ciphers. Every
 * run from a saved state would do that work again, beside its command.
 */
void kernel_wait_until_quiet(void)
{
    for (int tries = 0; tries < 200 && running_tasks() > 1; tries++) {
        usleep(5000);
    }
}

void kernel_send_symbols(void)
{
    static char piece[1 << 16];
    FILE *symbols = fopen("/proc/kallsyms", "re");

    if (!symbols) {
        return;
    }
    while (!feof(symbols) && !ferror(symbols)) {
        channel_send(MSG_KALLSYMS, piece,
                     fread(piece, 1, sizeof(piece), symbols));
    }
    fclose(symbols);
}

/* A guest that suspended would wake up without its root. */
void kernel_refuse_suspend(void)
{
    static const char path[] = "/sys/power/state";

    if (mount(path, path, NULL, MS_BIND, NULL) == 0) {
        mount(NULL, path, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY, NULL);
    }
}
