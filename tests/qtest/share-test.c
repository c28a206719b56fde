/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Whatever a guest's kernel asks of a share, it reaches nothing outside, and
 * changes nothing that is read-only. tests/launcher has the ordinary uses.
 */
#include "qemu/osdep.h"
#include <sys/resource.h>
#include "qemu/units.h"
#include "fuse-driver.h"
#include "tests.h"

#define SECRET "classified"
#define FUZZ_REQUESTS 6000
#define REQUESTS_PER_MOUNT 150

static const char *const names[] = {
    "file", "directory", "new", "locked", "to-secret", "to-outside", "fifo",
    "..", ".", "", "secret", "../outside/secret", "to-outside/secret",
    "user.name",
};

static char *shell(const char *script)
{
    const char *argv[] = { "/bin/sh", "-ec", script, NULL };
    char *output;
    int status;

    g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL,
                               &output, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    return output;
}

/* share/locked is a read-only share too, as with "--rodir locked". */
static QTestState *start(const char *settings)
{
    QTestState *vm;

    g_free(shell("mkdir -p outside share/directory share/locked;"
                 "echo " SECRET " >outside/secret; cd share; mkfifo fifo;"
                 "echo text >file; echo text >locked/file;"
                 "ln -s ../outside/secret to-secret;"
                 "ln -s ../outside to-outside"));
    vm = vm_start(QEMU_DEBUG, "-M virt -S -global virtio-mmio.force-legacy=off "
                  "-device brbe-fs-device,tag=a,path=share,%s "
                  "-device brbe-fs-device,tag=b,path=share/locked", settings);
    fuse_mount(vm);
    return vm;
}

static void end(QTestState *vm)
{
    g_autofree char *errors = NULL;

    qtest_quit(vm);
    errors = vm_stderr();
    g_assert_null(strstr(errors, "runtime error"));
    g_free(shell("chmod -R u+rwx share; rm -r share outside"));
}

/* Any change to a file changes its ctime, and any to a directory its list. */
static char *describe(const char *directories)
{
    g_autofree char *script =
        g_strdup_printf("find %s -printf '%%p %%C@\\n' | sort", directories);

    return shell(script);
}

static FuseReply look_up(QTestState *vm, uint64_t directory, const char *name)
{
    return fuse_call(vm, FUSE_LOOKUP, directory, name, strlen(name) + 1,
                     FUSE_MAX_MESSAGE);
}

static uint64_t node_of(QTestState *vm, uint64_t directory, const char *name)
{
    FuseReply reply = look_up(vm, directory, name);

    g_assert_cmpint(reply.error, ==, 0);
    return reply.entry.nodeid;
}

static int try_open(QTestState *vm, uint32_t opcode, uint64_t node, int flags)
{
    struct fuse_open_in in = { .flags = flags };

    return fuse_call(vm, opcode, node, &in, sizeof(in), FUSE_MAX_MESSAGE).error;
}

static int try_link(QTestState *vm, uint64_t file, uint64_t directory)
{
    struct {
        struct fuse_link_in in;
        char name[8];
    } request = { { file }, "new" };

    return fuse_call(vm, FUSE_LINK, directory, &request, sizeof(request),
                     FUSE_MAX_MESSAGE).error;
}

static void test_no_way_out(const void *settings)
{
    QTestState *vm = start(settings);
    uint64_t to_outside = node_of(vm, FUSE_ROOT_ID, "to-outside");
    uint64_t to_secret = node_of(vm, FUSE_ROOT_ID, "to-secret");
    g_autofree char *before = describe("outside"), *after = NULL;

    g_assert_cmpint(look_up(vm, FUSE_ROOT_ID, "..").error, ==, -EINVAL);
    g_assert_cmpint(look_up(vm, FUSE_ROOT_ID, "to-outside/secret").error, ==,
                    -EINVAL);
    g_assert_cmpint(look_up(vm, to_outside, "secret").error, ==, -ENOTDIR);
    g_assert_cmpint(try_open(vm, FUSE_OPENDIR, to_outside, 0), <, 0);
    g_assert_cmpint(try_open(vm, FUSE_OPEN, to_secret, 0), <, 0);
    g_assert_cmpint(try_open(vm, FUSE_OPEN,
                             node_of(vm, FUSE_ROOT_ID, "fifo"), 0), <, 0);
    g_assert_cmpint(try_open(vm, FUSE_OPEN,
                             node_of(vm, FUSE_ROOT_ID, "file"), 0), ==, 0);

    /* Whether these requests work on the link or fail, none may follow it. */
    try_link(vm, to_secret, FUSE_ROOT_ID);
    for (uint32_t what = FATTR_MODE; what <= FATTR_MTIME; what <<= 1) {
        struct fuse_setattr_in in = { .valid = what, .mode = 0600 };

        fuse_call(vm, FUSE_SETATTR, to_secret, &in, sizeof(in),
                  FUSE_MAX_MESSAGE);
    }
    after = describe("outside");
    g_assert_cmpstr(after, ==, before);
    end(vm);
}

static void test_read_only_within(void)
{
    QTestState *vm = start("writable=on");
    uint64_t file = node_of(vm, FUSE_ROOT_ID, "file");
    uint64_t locked = node_of(vm, FUSE_ROOT_ID, "locked");
    uint64_t locked_file = node_of(vm, locked, "file");

    g_assert_cmpint(try_open(vm, FUSE_OPEN, locked_file, O_RDWR), ==, -EROFS);
    g_assert_cmpint(try_open(vm, FUSE_OPEN, locked_file, O_TRUNC), ==, -EROFS);
    g_assert_cmpint(try_link(vm, locked_file, FUSE_ROOT_ID), ==, -EROFS);
    g_assert_cmpint(try_link(vm, file, locked), ==, -EROFS);
    g_assert_cmpint(try_open(vm, FUSE_OPEN, file, O_RDWR), ==, 0);
    g_assert_cmpint(try_link(vm, file, FUSE_ROOT_ID), ==, 0);
    end(vm);
}

static uint32_t below(uint32_t limit)
{
    return g_test_rand_int_range(0, limit);
}

/* Small numbers are the nodes, the handles and most flags. */
static uint32_t random_word(void)
{
    return below(2) ? 0 : below(4) ? below(12) :
           below(2) ? below(FUSE_MAX_MESSAGE) : g_test_rand_int();
}

static size_t random_arguments(uint32_t *words, uint64_t handle)
{
    /* The sizes of FUSE's arguments, in words */
    static const size_t sizes[] = { 0, 0, 2, 2, 4, 4, 6, 10, 12, 14, 22 };
    size_t count = sizes[below(ARRAY_SIZE(sizes))];
    char *end = (char *)(words + count);

    for (size_t i = 0; i < count; i++) {
        words[i] = random_word();
    }
    if (count && below(2)) {
        memcpy(words, &handle, sizeof(handle));
    }
    for (int i = 0; i < 2; i++) {
        end = stpcpy(end, names[below(ARRAY_SIZE(names))]) + 1;
    }
    return end - (char *)words - !below(20);
}

/* Returns the number of requests that succeeded. */
static unsigned fuzz_one_mount(QTestState *vm)
{
    uint64_t handle = 0, open_node = FUSE_ROOT_ID;
    unsigned successes = 0;

    fuse_mount(vm);
    look_up(vm, look_up(vm, FUSE_ROOT_ID, "locked").entry.nodeid, "file");
    look_up(vm, FUSE_ROOT_ID, "to-secret");
    look_up(vm, FUSE_ROOT_ID, "to-outside");
    look_up(vm, FUSE_ROOT_ID, "file");
    for (int i = 0; i < REQUESTS_PER_MOUNT; i++) {
        uint32_t words[64];
        uint32_t opcode = below(8) ? below(FUSE_STATX + 2) : FUSE_OPEN;
        uint64_t node = below(3) ? below(8) : open_node;
        FuseReply reply;

        if (opcode == FUSE_FORGET) {
            fuse_forget(vm, node, random_word());
        }
        if (opcode == FUSE_DESTROY && below(4)) {
            continue;
        }
        reply = fuse_call(vm, opcode, node, words,
                          random_arguments(words, handle),
                          below(10) ? FUSE_MAX_MESSAGE : below(200));
        if (reply.error == FUSE_UNANSWERED) {
            break;
        }
        g_assert_null(memmem(reply.bytes, reply.length, SECRET,
                             strlen(SECRET)));
        successes += !reply.error;
        if (!reply.error && (opcode == FUSE_OPEN || opcode == FUSE_OPENDIR)) {
            handle = reply.open.fh;
            open_node = node;
        }
    }
    return successes;
}

static void test_fuzz(const void *settings)
{
    const char *guarded = g_str_has_prefix(settings, "writable=on") ?
                          "outside" : "outside share";
    QTestState *vm = start(settings);
    g_autofree char *before = NULL, *after = NULL;
    unsigned successes = 0;
    struct stat locked_before, locked_after;
    /* The guest may rename share/locked, but not change what that holds. */
    int locked = open("share/locked/file", O_PATH);

    before = describe(guarded);
    g_assert_no_errno(fstat(locked, &locked_before));
    for (int i = 0; i < FUZZ_REQUESTS / REQUESTS_PER_MOUNT; i++) {
        successes += fuzz_one_mount(vm);
    }
    after = describe(guarded);
    g_assert_cmpstr(after, ==, before);
    g_assert_no_errno(fstat(locked, &locked_after));
    g_assert_cmpmem(&locked_after.st_ctim, sizeof(struct timespec),
                    &locked_before.st_ctim, sizeof(struct timespec));
    g_assert_cmpuint(successes, >, FUZZ_REQUESTS / 50);
    close(locked);
    end(vm);
}

/* A random fallocate must not fill the disk. QEMU inherits both settings. */
static void test_fuzz_with_limit(const void *settings)
{
    struct rlimit old, limit;

    getrlimit(RLIMIT_FSIZE, &old);
    limit = (struct rlimit) { MIN(old.rlim_cur, 16 * MiB), old.rlim_max };
    sigaction(SIGXFSZ, &(struct sigaction) { .sa_handler = SIG_IGN }, NULL);
    setrlimit(RLIMIT_FSIZE, &limit);
    test_fuzz(settings);
    setrlimit(RLIMIT_FSIZE, &old);
}

/* Saves only the devices: the host's speed decides how RAM is split up. */
static void save_unmounted(const char *date)
{
    QTestState *vm = vm_start(QEMU_DEBUG, "-M virt -S -m 16 "
                              "-rtc clock=vm,base=2020-01-01 "
                              "-device brbe-fs-device,tag=a,path=.,date=%s",
                              date);

    qtest_qmp_assert_success(vm, "{ 'execute': 'xen-save-devices-state', "
                             "'arguments': { 'filename': %s } }", date);
    qtest_quit(vm);
}

/* The date is not migrated, so a saved state serves with or without one. */
static void test_date_is_not_migrated(void)
{
    save_unmounted("0");
    save_unmounted("2114380800");
    g_free(shell("cmp 0 2114380800; rm 0 2114380800"));
}

static void test_bad_properties(void)
{
    static const char *const cases[][2] = {
        { "path=.", "'tag' must be" },
        { "path=.,tag=0123456789012345678901234567890123456", "'tag' must be" },
        { "tag=a", "'path' must name" },
        { "tag=a,path=absent", "No such file" },
        { "tag=a,path=.,writable=on,constant=on", "cannot be writable" },
        { "tag=a,path=.,date=0x200000001", "'date' must be at most" },
        { "tag=a,path=.,date=1 -device brbe-fs-pci,tag=b,path=.,date=2",
          "'date' differs" },
    };

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        g_autofree char *errors = NULL;

        g_assert_cmpint(vm_run(QEMU_DEBUG, "-M virt -S -nic none "
                               "-device brbe-fs-pci,%s", cases[i][0]), ==, 1);
        errors = vm_stderr();
        assert_contains(errors, cases[i][1]);
    }
}

void add_share_tests(void)
{
    static const char *const kinds[][2] = {
        { "writable", "writable=on" },
        { "read-only", "writable=off" },
        { "constant", "constant=on" },
        { "dated", "writable=on,date=2114380800" },
        { "dated-constant", "constant=on,date=2114380800" },
    };

    for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
        g_autofree char *escape = g_strconcat("/shares/no-way-out/",
                                              kinds[i][0], NULL);
        g_autofree char *fuzz = g_strconcat("/shares/fuzz/", kinds[i][0], NULL);

        g_test_add_data_func(escape, kinds[i][1], test_no_way_out);
        g_test_add_data_func(fuzz, kinds[i][1], test_fuzz_with_limit);
    }
    g_test_add_func("/shares/read-only-within", test_read_only_within);
    g_test_add_func("/shares/date-is-not-migrated", test_date_is_not_migrated);
    g_test_add_func("/shares/bad-properties", test_bad_properties);
}
