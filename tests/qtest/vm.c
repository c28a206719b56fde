/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts QEMU for the qtests, and reports its stderr when a test fails. */
#include "qemu/osdep.h"
#include "vm.h"

#define STDERR_FILE     "stderr"
#define HANG_SECONDS    180

/*
 * libqtest starts with "-qtest unix:PATH -qtest-log FILE". Record/replay would
 * take that socket for guest input and hold it back, but spares a -chardev.
 */
#define UNRECORDED_QTEST \
    "sh -c 'path=${2#unix:}; shift 4; exec \"$0\" \"$@\" " \
    "-chardev \"socket,id=qtest,path=$path\" " \
    "-object qtest,id=qtest,chardev=qtest,log=none' "

static char *work_dir;

char *vm_stderr(void)
{
    char *text = NULL;

    g_file_get_contents(STDERR_FILE, &text, NULL, NULL);
    return text ?: g_strdup("");
}

static void show_stderr(void *unused)
{
    g_autofree char *text = vm_stderr();

    fprintf(stderr, "The files are in %s. QEMU's stderr:\n%s", work_dir, text);
}

void test_abort(const char *format, ...)
{
    va_list ap;

    va_start(ap, format);
    vfprintf(stderr, format, ap);
    va_end(ap);
    fputc('\n', stderr);
    abort();
}

void vm_enter_work_dir(void)
{
    work_dir = g_dir_make_tmp("brbe-qtest-XXXXXX", NULL);
    g_assert_nonnull(work_dir);
    g_assert_no_errno(chdir(work_dir));
    qtest_add_abrt_handler(show_stderr, &work_dir);
    /* QEMU leaves its memory to the host when it exits. */
    g_setenv("ASAN_OPTIONS", "detect_leaks=0", false);
}

void vm_remove_work_dir(void)
{
    g_autoptr(GDir) dir = g_dir_open(".", 0, NULL);
    const char *name;

    while ((name = g_dir_read_name(dir))) {
        unlink(name);
    }
    rmdir(work_dir);
}

const char *vm_getenv(const char *variable)
{
    const char *value = g_getenv(variable);

    if (!value) {
        test_abort("%s is not set; run this test through meson", variable);
    }
    return value;
}

void vm_link_file(const char *variable, const char *name)
{
    unlink(name);
    g_assert_no_errno(symlink(vm_getenv(variable), name));
}

QTestState *vm_start(const char *build, const char *format, ...)
{
    g_autofree char *binary = g_shell_quote(vm_getenv(build));
    g_autofree char *command = NULL;
    g_autoptr(GString) args = g_string_new("-accel tcg -nic none ");
    va_list ap;

    va_start(ap, format);
    g_string_append_vprintf(args, format, ap);
    va_end(ap);
    g_string_append(args, " 2>" STDERR_FILE);

    /* An earlier QEMU may still have the file open. */
    unlink(STDERR_FILE);
    command = g_strconcat(strstr(args->str, "rrfile=") ? UNRECORDED_QTEST : "",
                          binary, NULL);
    g_setenv("QTEST_QEMU_BINARY", command, true);
    return qtest_init(args->str);
}

int vm_run(const char *build, const char *format, ...)
{
    g_autofree char *binary = g_shell_quote(vm_getenv(build));
    g_autoptr(GString) command = g_string_new(NULL);
    va_list ap;
    int status;

    g_string_printf(command, "echo quit | timeout -s KILL %d %s -display none "
                    "-monitor stdio >/dev/null 2>" STDERR_FILE " ",
                    HANG_SECONDS, binary);
    va_start(ap, format);
    g_string_append_vprintf(command, format, ap);
    va_end(ap);

    g_test_message("%s", command->str);
    unlink(STDERR_FILE);
    status = system(command->str);
    g_assert_true(WIFEXITED(status));
    /* From 124 up, the status is timeout's or the shell's, or a signal's. */
    g_assert_cmpint(WEXITSTATUS(status), <, 124);
    return WEXITSTATUS(status);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part)) {
        test_abort("\"%s\" is missing from: %s", part, text);
    }
}

void vm_pause_polling(int64_t start, const char *condition)
{
    if (g_get_monotonic_time() - start > HANG_SECONDS * G_TIME_SPAN_SECOND) {
        test_abort("gave up waiting for %s", condition);
    }
    g_usleep(500);
}
