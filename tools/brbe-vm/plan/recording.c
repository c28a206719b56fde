/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes and reads the description at the start of a kept run. */
#include "plan/recording.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/cache.h"
#include "base/io.h"
#include "base/util.h"

#define DEFAULT_CACHE_MIB 4096
#define MAX_DESCRIPTION (16 << 20)
#define TYPE "(ayaayaayayaayayayaayaayayuubbbb)"
#define FORMAT "(^ay^aay^aay^ay^aay^ay^ay^aay^aay^ayuubbbb)"

/*
 * Calls g_variant_new() or g_variant_get() with each field of a Recording. @of
 * goes before each field's name.
 */
#define WITH_FIELDS(of, function, ...) \
    function(__VA_ARGS__, of boot_key, of hardware, of qemu_args, of cpu, \
             of share_tags, of kernel_image, of kernel_identity, \
             of known_findings, of boot_modules, of root, of cpus, \
             of mebibytes, of strict, of net, of root_is_disk, of has_firmware)

typedef struct {
    char build[40];         /* a SHA-1, in hexadecimal */
    uint32_t length;        /* of the description */
    uint32_t crc;
} Header;

char *recording_path(const char *name, const char *suffix)
{
    g_autofree char *dir = cache_path("recordings");

    return g_strdup_printf("%s/%s.%s", dir, name, suffix);
}

gint64 recording_cache_mebibytes(void)
{
    static gint64 mib = -1;

    if (mib < 0) {
        mib = cache_limit(RECORDING_LIMIT_SETTING, DEFAULT_CACHE_MIB);
    }
    return mib;
}

guint64 recording_limit(void)
{
    /* The other half of the cache is for the files that the run boots. */
    return (uint64_t)recording_cache_mebibytes() << 20 >> 1;
}

void recording_touch_boot_files(const Recording *recording)
{
    static const char *const suffixes[] = {
        "kernel", "initramfs", "firmware", "map",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path =
            recording_path(recording->boot_key, suffixes[i]);

        utimensat(AT_FDCWD, path, NULL, 0);
    }
}

static Header header_for(const char *qemu, const void *data, size_t length)
{
    g_autofree char *emulator = existing_path("QEMU", qemu);
    g_autofree char *launcher = existing_path("brbe-vm", "/proc/self/exe");
    g_autofree char *first = file_identity(emulator);
    g_autofree char *second = file_identity(launcher);
    g_autofree char *both = g_strconcat(first, second, NULL);
    g_autofree char *build =
        g_compute_checksum_for_string(G_CHECKSUM_SHA1, both, -1);
    Header header = { .length = length, .crc = crc32(0, data, length) };

    memcpy(header.build, build, sizeof(header.build));
    return header;
}

bool recording_write(int fd, const Recording *recording, const char *qemu)
{
    g_autoptr(GVariant) description =
        g_variant_ref_sink(WITH_FIELDS(recording->, g_variant_new, FORMAT));
    const void *data = g_variant_get_data(description);
    Header header = header_for(qemu, data, g_variant_get_size(description));

    return write_all(fd, &header, sizeof(header)) &&
           write_all(fd, data, header.length);
}

/* An ID begins with the time at which its run was kept. */
static char *last_id(void)
{
    g_autofree char *path = cache_path("recordings");
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    g_autofree char *last = NULL;
    const char *name;

    while (dir && (name = g_dir_read_name(dir))) {
        if (g_str_has_suffix(name, "." RECORDING_SUFFIX) &&
            g_strcmp0(name, last) > 0) {
            g_free(last);
            last = g_strdup(name);
        }
    }
    if (!last) {
        fail("--replay: no run has been kept; use --record or --runs first");
    }
    return g_strndup(last, strlen(last) - strlen("." RECORDING_SUFFIX));
}

static GVariant *read_description(int fd, const char *id, const char *qemu)
{
    Header header = { 0 }, expected;
    bool is_whole = read_all(fd, &header, sizeof(header)) &&
                    header.length <= MAX_DESCRIPTION;
    size_t length = is_whole ? header.length : 0;
    g_autoptr(GByteArray) data = g_byte_array_set_size(g_byte_array_new(),
                                                       length);
    g_autoptr(GBytes) bytes = NULL;

    is_whole = is_whole && read_all(fd, data->data, length);
    expected = header_for(qemu, data->data, length);
    if (!is_whole || header.crc != expected.crc) {
        fail("--replay: the run %s is damaged", id);
    }
    if (memcmp(header.build, expected.build, sizeof(header.build)) != 0) {
        fail("--replay: the run %s belongs to another build of QEMU or of "
             "brbe-vm; record it again", id);
    }
    bytes = g_bytes_new(data->data, length);
    return g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(TYPE), bytes, false));
}

int recording_open(const char *id, const char *qemu, Recording *recording)
{
    g_autofree char *name = *id ? g_strdup(id) : last_id();
    g_autofree char *path = recording_path(name, RECORDING_SUFFIX);
    g_autoptr(GVariant) description = NULL;
    int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0) {
        fail("--replay: cannot open the run %s: %s", name, errno == ENOENT ?
             "there is none, or newer ones have taken its room" :
             g_strerror(errno));
    }
    description = read_description(fd, name, qemu);
    WITH_FIELDS(&recording->, g_variant_get, description, FORMAT);
    futimens(fd, NULL);
    recording_touch_boot_files(recording);
    return fd;
}
