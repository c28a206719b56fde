/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes an Object of each file that the guest's code may have come from. */
#include "counts/candidates.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/util.h"
#include "plan/image.h"
#include "report/added-symbols.h"
#include "report/symbol-cache.h"
#include "report/symbols.h"

/*
 * A guest that has read more modules than this has not loaded them all, so only
 * those count that it read just before new code ran.
 */
#define MOST_MODULES 256

static GPtrArray *objects;

static Object *add(ObjectKind kind, const char *name, const char *path)
{
    Object *object = g_new(Object, 1);

    *object = (Object) { .kind = kind, .name = name, .path = path };
    objects = objects ?: g_ptr_array_new();
    g_ptr_array_add(objects, object);
    return object;
}

static Object *add_from_memory(ObjectKind kind, const char *name,
                               const char *start, size_t size)
{
    Object *object = add(kind, name, descriptor_path(memory_file(start, size)));

    object->bytes = g_bytes_new_static(start, size);
    return object;
}

void candidates_add_program(const char *name, const char *start,
                            const char *end)
{
    add_from_memory(OBJECT_PROGRAM, name, start, end - start);
}

/* Returns NULL unless @path is still a regular file. */
static GBytes *map_if_regular(const char *path)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    g_autoptr(GMappedFile) file = NULL;
    struct stat info;

    if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode)) {
        file = g_mapped_file_new_from_fd(fd, false, NULL);
    }
    close(fd);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

/* The first ELF file in an Image is the vDSO for AArch64. */
static void add_vdso(GBytes *image)
{
    size_t size;
    const char *start = g_bytes_get_data(image, &size);

    for (size_t at = 0; at + sizeof(Elf64_Ehdr) <= size;
         at += COUNTS_PAGE_BYTES) {
        const Elf64_Ehdr *header = (const Elf64_Ehdr *)(start + at);
        size_t length = header->e_shoff + header->e_shnum * sizeof(Elf64_Shdr);

        if (memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
            header->e_machine == EM_AARCH64 && length <= size - at) {
            add_from_memory(OBJECT_VDSO, "vdso", start + at, length);
            return;
        }
    }
}

static void add_kernel(const Kernel *kernel)
{
    g_autofree char *system_map = symbol_cache_system_map(kernel);
    Object *object = add(OBJECT_KERNEL, KERNEL_NAME, kernel->vmlinux);
    GBytes *image = image_map(kernel->plain_fd);
    Piece piece = {
        .object = object, .words = g_bytes_get_data(image, NULL),
        .count = g_bytes_get_size(image) / 4,
    };

    object->tree = kernel->source;
    object->symbols = symbols_load(system_map);
    object_open(object);
    piece.address = symbols_image_base(object->symbols);
    g_array_append_val(object->pieces, piece);
    add_vdso(image);
}

static Object *add_module(const char *path, const Kernel *kernel)
{
    Object *object = add(OBJECT_MODULE, path, path);

    if ((kernel->build_tree && g_str_has_prefix(path, kernel->build_tree)) ||
        (kernel->modules && g_str_has_prefix(path, kernel->modules))) {
        object->tree = kernel->source;
    }
    return object;
}

static void add_read_files(const Dump *dump, const Kernel *kernel)
{
    bool *led_to_code = g_new0(bool, dump->paths->len);
    unsigned modules = 0;

    for (uint32_t i = 0; i < dump->header.pages; i++) {
        led_to_code[dump->pages[i].last_module] = true;
    }
    for (guint i = 1; i < dump->paths->len; i++) {
        modules += is_module_path(dump->paths->pdata[i]);
    }
    for (guint i = 1; i < dump->paths->len; i++) {
        const char *path = dump->paths->pdata[i];
        g_autoptr(GBytes) bytes = map_if_regular(path);

        if (bytes && !is_module_path(path)) {
            Object *object = add(OBJECT_PROGRAM, path, path);

            object->bytes = g_steal_pointer(&bytes);
            object->file_number = i;
        } else if (bytes && (modules <= MOST_MODULES || led_to_code[i])) {
            add_module(path, kernel)->file_number = i;
        }
    }
    g_free(led_to_code);
}

GPtrArray *candidates_list(const GuestPlan *plan, const Dump *dump)
{
    const AddedSymbols *added;

    objects = objects ?: g_ptr_array_new();
    for (unsigned i = 0; (added = added_symbols_get(i)); i++) {
        Object *object = add(is_module_path(added->path) ? OBJECT_MODULE :
                             OBJECT_ADDED, added->path, added->path);

        object->file = added->file;
        object->bias = added->bias;
        object->is_wanted = true;
        object->bytes = object->kind == OBJECT_ADDED ? map_file(added->path)
                                                     : NULL;
    }
    if (plan->kernel.image) {
        add_kernel(&plan->kernel);
    }
    for (char **path = plan->drivers.boot_modules; path && *path; path++) {
        add_module(*path, &plan->kernel);
    }
    add_read_files(dump, &plan->kernel);
    return objects;
}
