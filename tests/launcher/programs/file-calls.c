/* SPDX-License-Identifier: GPL-2.0-or-later */
/* file-calls CASE: system calls that no shell makes. Exits 0 if they work. */
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAPPED_SIZE (4 << 20)

static bool chmod_unlinked(int fd)
{
    struct stat info;

    return unlink("scratch") == 0 && fchmod(fd, 0604) == 0 &&
           fstat(fd, &info) == 0 && (info.st_mode & 0777) == 0604;
}

/* Never asks whether the pages could be written back. */
static bool fill_mapping(int fd)
{
    void *map = mmap(NULL, MAPPED_SIZE, PROT_WRITE, MAP_SHARED, fd, 0);

    return map != MAP_FAILED && ftruncate(fd, MAPPED_SIZE) == 0 &&
           memset(map, 1, MAPPED_SIZE);
}

int main(int argc, char **argv)
{
    int fd;

    if (argc == 1) {
        /* A static program, for roots that hold nothing else. */
        return puts("file-calls runs") < 0;
    }
    fd = open("scratch", O_RDWR | O_CREAT, 0644);
    return strcmp(argv[1], "chmod-unlinked") == 0 ? !chmod_unlinked(fd)
                                                  : !fill_mapping(fd);
}
