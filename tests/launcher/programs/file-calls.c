/* SPDX-License-Identifier: GPL-2.0-or-later */
/* file-calls CASE: system calls that no shell makes. Exits 0 if they work. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MAPPED_SIZE (4 << 20)
#define PAGE 4096
#define LISTED 3000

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

/* Leaves the text "temporary" in the file "named". */
static bool name_tmpfile(int unused)
{
    int fd = open(".", O_TMPFILE | O_WRONLY, 0644);
    char path[32];

    snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
    return dprintf(fd, "temporary") > 0 &&
           linkat(AT_FDCWD, path, AT_FDCWD, "named", AT_SYMLINK_FOLLOW) == 0;
}

static bool use_xattrs(int fd)
{
    char value[8] = "", names[64] = "";

    return fsetxattr(fd, "user.test", "value", 5, XATTR_CREATE) == 0 &&
           fgetxattr(fd, "user.test", NULL, 0) == 5 &&
           fgetxattr(fd, "user.test", value, sizeof(value)) == 5 &&
           strcmp(value, "value") == 0 &&
           memmem(names, flistxattr(fd, names, sizeof(names)) > 0 ?
                  sizeof(names) : 0, "user.test", sizeof("user.test")) &&
           fremovexattr(fd, "user.test") == 0 &&
           fgetxattr(fd, "user.test", NULL, 0) < 0 && errno == ENODATA;
}

/* Each function is read straight over the last, which has run. */
static bool run_code_read(int fd)
{
    void *code = mmap(NULL, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int direct = open("scratch", O_RDONLY);

    if (code == MAP_FAILED || fcntl(direct, F_SETFL, O_DIRECT) < 0) {
        return false;
    }
    for (int value = 1; value < 100; value++) {
        /* MOV W0, #value; RET */
        uint32_t page[PAGE / 4] = { 0x52800000 | value << 5, 0xd65f03c0 };

        if (pwrite(fd, page, PAGE, 0) != PAGE ||
            pread(direct, code, PAGE, 0) != PAGE) {
            return false;
        }
        __builtin___clear_cache(code, (char *)code + PAGE);
        if (((int (*)(void))code)() != value) {
            return false;
        }
    }
    return true;
}

static void do_nothing(int number)
{
}

/* In a child, whose parent holds the lock */
static bool meet_lock(int fd)
{
    struct flock lock = { .l_type = F_WRLCK };

    sigaction(SIGALRM, &(struct sigaction) { .sa_handler = do_nothing }, NULL);
    if (fcntl(fd, F_GETLK, &lock) < 0 || lock.l_pid != getppid()) {
        return false;
    }
    alarm(1);
    return lockf(fd, F_LOCK, 0) < 0 && errno == EINTR;
}

static bool interrupt_lock(int fd)
{
    int status = -1;

    if (lockf(fd, F_LOCK, 0) == 0 && fork() == 0) {
        _exit(!meet_lock(fd));
    }
    wait(&status);
    return status == 0;
}

static bool is_next(DIR *directory, const char *name)
{
    const struct dirent *entry = readdir(directory);

    return entry && strcmp(entry->d_name, name) == 0;
}

static const char *numbered(int number)
{
    static char name[16];

    sprintf(name, "%04d", number);
    return name;
}

/* The directory "listed" has the names 0000 to 2999, and ends with "+new". */
static bool seek_sorted(int unused)
{
    DIR *directory = chdir("listed") == 0 ? opendir(".") : NULL;
    static long places[LISTED];
    bool right = directory && is_next(directory, ".") &&
                 is_next(directory, "..");

    for (int i = 0; right && i < LISTED; i++) {
        places[i] = telldir(directory);
        right = is_next(directory, numbered(i)) &&
                (i % 2 || unlink(numbered(i)) == 0);
    }
    right = right && !readdir(directory);
    /* The place of a deleted name leads to the next name. */
    for (int i = LISTED - 1; right && i > 0; i -= 37) {
        seekdir(directory, places[i]);
        right = is_next(directory, numbered(i | 1));
    }
    if (!right || mkdir("+new", 0755) < 0) {
        return false;
    }
    rewinddir(directory);
    right = is_next(directory, ".") && is_next(directory, "..") &&
            is_next(directory, "+new");
    for (int i = 1; right && i < LISTED; i += 2) {
        right = is_next(directory, numbered(i)) && unlink(numbered(i)) == 0;
    }
    return right && !readdir(directory);
}

/* Prints what the file "sparse" has that a file system may lay out its way. */
static bool show_layout(int fd)
{
    int sparse = open("sparse", O_RDWR);
    char names[256];
    ssize_t length;

    printf("hole %ld, ", lseek(sparse, 0, SEEK_HOLE));
    printf("data %ld, ", lseek(sparse, 0, SEEK_DATA));
    printf("copied %zd, ", copy_file_range(sparse, &(off_t) { 0 }, fd, NULL,
                                           1 << 30, 0));
    printf("zeroed %d,", fallocate(fd, FALLOC_FL_ZERO_RANGE, 1, PAGE));
    for (const char *name = "cadb"; *name; name++) {
        sprintf(names, "user.%c", *name);
        fsetxattr(sparse, names, "", 0, 0);
    }
    length = flistxattr(sparse, names, sizeof(names));
    for (ssize_t at = 0; at < length; at += strlen(names + at) + 1) {
        printf(" %s", names + at);
    }
    return puts("") >= 0;
}

static const struct {
    const char *name;
    bool (*run)(int fd);
} cases[] = {
    { "chmod-unlinked", chmod_unlinked },
    { "fill-mapping", fill_mapping },
    { "name-tmpfile", name_tmpfile },
    { "use-xattrs", use_xattrs },
    { "run-code-read", run_code_read },
    { "interrupt-lock", interrupt_lock },
    { "seek-sorted", seek_sorted },
    { "show-layout", show_layout },
};

int main(int argc, char **argv)
{
    if (argc == 1) {
        /* A static program, for roots that hold nothing else. */
        return puts("file-calls runs") < 0;
    }
    for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            return !cases[i].run(open("scratch", O_RDWR | O_CREAT, 0644));
        }
    }
    return 2;
}
