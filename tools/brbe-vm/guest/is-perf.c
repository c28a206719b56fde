/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises perf by its contents, since it runs under many names. */
#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest.h"

/* perf's usage message has begun with this text since 2009. */
#define SIGNATURE "perf [--version] [--help]"
/* No perf is smaller, and so most programs need not be read. */
#define LEAST_SIZE (3 << 19)

typedef struct {
    dev_t device;
    ino_t inode;
    struct timespec changed;
    bool is_perf;
} Verdict;

static bool section_has_signature(int fd, const Elf64_Shdr *section)
{
    static char piece[1 << 17];
    const size_t step = sizeof(piece) - strlen(SIGNATURE);

    for (size_t done = 0; done < section->sh_size; done += step) {
        size_t left = section->sh_size - done;
        ssize_t length =
            pread(fd, piece, left < sizeof(piece) ? left : sizeof(piece),
                  (off_t)(section->sh_offset + done));

        if (length <= 0) {
            return false;
        }
        if (memmem(piece, length, SIGNATURE, strlen(SIGNATURE))) {
            return true;
        }
    }
    return false;
}

static bool has_signature(int fd, off_t size)
{
    Elf64_Shdr section = { .sh_size = size };
    Elf64_Ehdr header;

    if (pread(fd, &header, sizeof(header), 0) != sizeof(header) ||
        header.e_ident[EI_CLASS] != ELFCLASS64 || !header.e_shnum) {
        return section_has_signature(fd, &section);
    }
    for (size_t i = 0; i < header.e_shnum; i++) {
        off_t offset = (off_t)(header.e_shoff + i * sizeof(section));

        /* Search only read-only data. */
        if (pread(fd, &section, sizeof(section), offset) == sizeof(section) &&
            section.sh_type == SHT_PROGBITS && (section.sh_flags & SHF_ALLOC) &&
            !(section.sh_flags & (SHF_WRITE | SHF_EXECINSTR)) &&
            section_has_signature(fd, &section)) {
            return true;
        }
    }
    return false;
}

bool is_perf(int pid)
{
    static Verdict verdicts[64];
    static size_t count;
    Verdict *verdict;
    struct stat info;
    char path[32];
    int fd;

    snprintf(path, sizeof(path), "/proc/%d/exe", pid);
    if (stat(path, &info) < 0 || info.st_size < LEAST_SIZE) {
        return false;
    }
    for (size_t i = 0; i < ARRAY_SIZE(verdicts); i++) {
        verdict = &verdicts[i];
        if (verdict->device == info.st_dev && verdict->inode == info.st_ino &&
            verdict->changed.tv_sec == info.st_ctim.tv_sec &&
            verdict->changed.tv_nsec == info.st_ctim.tv_nsec) {
            return verdict->is_perf;
        }
    }
    fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    verdict = &verdicts[count++ % ARRAY_SIZE(verdicts)];
    *verdict = (Verdict) {
        .device = info.st_dev,
        .inode = info.st_ino,
        .changed = info.st_ctim,
        .is_perf = has_signature(fd, info.st_size),
    };
    close(fd);
    return verdict->is_perf;
}
