/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's root and the kernel's own file systems. */
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest.h"

typedef struct {
    const char *type;
    const char *path;
    const char *needs;      /* the kernel option; NULL if not essential */
} PseudoFs;

static const PseudoFs early[] = {
    { "devtmpfs", "/dev", "CONFIG_DEVTMPFS" },
    { "proc", "/proc", "CONFIG_PROC_FS" },
    { "sysfs", "/sys", "CONFIG_SYSFS" },
    { "tmpfs", "/run", "CONFIG_TMPFS" },
};

/* These mounts move to the new root with their parents. */
static const PseudoFs nested[] = {
    { "devpts", "/dev/pts", NULL },
    { "tmpfs", "/dev/shm", NULL },
    { "bpf", "/sys/fs/bpf", NULL },
    { "cgroup2", "/sys/fs/cgroup", NULL },
    { "debugfs", "/sys/kernel/debug", NULL },
    { "tracefs", "/sys/kernel/tracing", NULL },
};

void mount_or_die(const char *source, const char *path, const char *type,
                  unsigned long flags, const char *options, const char *needs)
{
    make_directories(path);
    if (mount(source, path, type, flags, options) < 0 && needs) {
        die("cannot mount %s on %s, for which the kernel needs %s",
            type, path, needs);
    }
}

static void mount_table(const PseudoFs *table, size_t count)
{
    for (const PseudoFs *fs = table; fs < table + count; fs++) {
        mount_or_die(fs->type, fs->path, fs->type, 0, NULL, fs->needs);
    }
}

void mount_early(void)
{
    static const char *const links[][2] = {
        { "/proc/self/fd", "/dev/fd" },
        { "/proc/self/fd/0", "/dev/stdin" },
        { "/proc/self/fd/1", "/dev/stdout" },
        { "/proc/self/fd/2", "/dev/stderr" },
    };

    mount_table(early, ARRAY_SIZE(early));
    mount_table(nested, ARRAY_SIZE(nested));
    chmod("/run", 0755);
    make_directories(OWN_DIR);
    for (size_t i = 0; i < ARRAY_SIZE(links); i++) {
        if (symlink(links[i][0], links[i][1]) < 0) {
            die("cannot make %s", links[i][1]);
        }
    }
}

static bool try_partition(const char *device, const char *path)
{
    static const char *const types[] = {
        "ext4", "squashfs", "erofs", "xfs", "btrfs",
    };
    char bin[PATH_MAX];
    struct stat info;

    snprintf(bin, sizeof(bin), "%s/bin", path);
    for (size_t i = 0; i < ARRAY_SIZE(types); i++) {
        if (mount(device, path, types[i], MS_RDONLY | MS_SILENT, NULL) == 0) {
            if (lstat(bin, &info) == 0) {
                return true;
            }
            umount(path);
        }
    }
    return false;
}

static void mount_disk(const char *path)
{
    bool mounted = false;
    glob_t found;

    if (glob("/dev/vd*", 0, NULL, &found) != 0) {
        errno = 0;
        die("no disk: for an image, --root needs CONFIG_VIRTIO_BLK");
    }
    make_directories(path);
    for (size_t i = 0; i < found.gl_pathc && !mounted; i++) {
        mounted = try_partition(found.gl_pathv[i], path);
    }
    globfree(&found);
    if (!mounted) {
        errno = 0;
        die("the --root image holds no file system with a /bin that this "
            "kernel can read; we try ext4, SquashFS, EROFS, XFS and Btrfs, "
            "each of which needs its CONFIG option");
    }
}

static void switch_root(const char *root)
{
    for (size_t i = 0; i < ARRAY_SIZE(early); i++) {
        char target[PATH_MAX];

        snprintf(target, sizeof(target), "%s%s", root, early[i].path);
        make_directories(target);
        if (mount(early[i].path, target, NULL, MS_MOVE, NULL) < 0) {
            die("cannot move %s to the root file system", early[i].path);
        }
    }
    if (chdir(root) < 0 || mount(".", "/", NULL, MS_MOVE, NULL) < 0 ||
        chroot(".") < 0 || chdir("/") < 0) {
        die("cannot switch to the root file system");
    }
}

void mount_root(bool from_disk)
{
    if (from_disk) {
        mount_disk("/lower");
    } else {
        mount_or_die(ROOT_TAG, "/lower", "virtiofs", MS_RDONLY, NULL,
                     "CONFIG_VIRTIO_FS");
    }
    mount_or_die("tmpfs", "/changes", "tmpfs", 0, "size=75%", "CONFIG_TMPFS");
    make_directories("/changes/upper");
    make_directories("/changes/work");
    mount_or_die("overlay", "/merged", "overlay", 0,
                 "lowerdir=/lower,upperdir=/changes/upper,"
                 "workdir=/changes/work", "CONFIG_OVERLAY_FS");
    switch_root("/merged");
    mount_or_die("tmpfs", "/tmp", "tmpfs", 0, NULL, "CONFIG_TMPFS");
}
