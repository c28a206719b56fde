/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Opens the files of --symbols, and finds a stripped file's symbols. */
#include "report/added-symbols.h"

#include "base/util.h"

static GArray *files;
static const char *guest_root, *kernel_debug_dir;

static char *find_debug_file(const char *build_id, const char *link)
{
    g_autofree char *by_id = build_id ?
        g_strdup_printf(".build-id/%.2s/%s.debug", build_id, build_id + 2) :
        NULL;
    char *of_module = by_id && kernel_debug_dir ?
                      find_in(kernel_debug_dir, by_id) : NULL;

    if (of_module) {
        return of_module;
    }
    for (guint i = 0; build_id && i < files->len; i++) {
        const AddedSymbols *added = added_symbols_get(i);
        g_autofree char *id = source_file_build_id(added->file);

        if (g_strcmp0(id, build_id) == 0) {
            return g_strdup(added->path);
        }
    }
    if (guest_root && by_id) {
        return g_build_filename(guest_root, "usr/lib/debug", by_id, NULL);
    }
    return guest_root && link ? g_build_filename(guest_root, link, NULL) : NULL;
}

/* Returns the address at which the first loadable segment is linked. */
static uint64_t link_address(const AddedSymbols *added)
{
    Elf *elf = source_file_elf(added->file);
    GElf_Phdr segment;

    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type == PT_LOAD) {
            return segment.p_vaddr;
        }
    }
    fail("--symbols: '%s' is not linked, so it takes no @ADDRESS", added->path);
}

void added_symbols_open(const GuestPlan *plan)
{
    const Options *options = plan->options;

    files = g_array_new(false, false, sizeof(AddedSymbols));
    guest_root = plan->root;
    kernel_debug_dir = plan->kernel.debug_dir;
    for (const SymbolsOption *given = options->symbols; given->path; given++) {
        AddedSymbols added = {
            .path = given->path, .file = source_file_open(given->path),
        };
        GElf_Ehdr header;

        if (!added.file ||
            !gelf_getehdr(source_file_elf(added.file), &header) ||
            header.e_machine != EM_AARCH64) {
            fail("--symbols: '%s' is not an ELF file for arm64", given->path);
        }
        if (dwfl_module_getsymtab(source_file_module(added.file)) <= 1) {
            fail("--symbols: '%s' has no symbols; name the file from before it "
                 "was stripped", given->path);
        }
        added.bias = given->has_address ? given->address - link_address(&added)
                                        : 0;
        g_array_append_val(files, added);
    }
    source_files_set_finder(find_debug_file);
}

const AddedSymbols *added_symbols_get(unsigned index)
{
    return index < files->len ? &g_array_index(files, AddedSymbols, index)
                              : NULL;
}
