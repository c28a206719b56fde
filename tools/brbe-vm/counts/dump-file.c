/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Checks a dump of the code counts, and finds its parts. */
#include "counts/dump-file.h"

#include <string.h>

static bool is_valid_site(const Dump *dump, uint32_t site, bool may_be_past_end)
{
    return site_page(site) < dump->header.pages &&
           site_word(site) < COUNTS_PAGE_WORDS + (unsigned)may_be_past_end;
}

static bool is_valid_record(const Dump *dump, const CountsRecord *record)
{
    if (record->kind >= COUNTS_KINDS ||
        !is_valid_site(dump, record->source, false)) {
        return false;
    }
    if (record->kind == COUNTS_RUN &&
        site_page(record->target) != site_page(record->source)) {
        return false;
    }
    return record->kind == COUNTS_TAKEN ||
           is_valid_site(dump, record->target, record->kind == COUNTS_RETURN);
}

bool dump_read(Dump *dump, GBytes *bytes)
{
    const CountsHeader *header = g_bytes_get_region(bytes, sizeof(*header), 0,
                                                    1);
    const char *paths;

    if (!header ||
        memcmp(header->magic, COUNTS_MAGIC, sizeof(header->magic)) != 0 ||
        g_bytes_get_size(bytes) != sizeof(*header) + header->paths_size +
                                   header->pages * sizeof(CountsPage) +
                                   header->records * sizeof(CountsRecord)) {
        return false;
    }
    dump->header = *header;
    dump->pages = (const CountsPage *)(header + 1);
    dump->records = (const CountsRecord *)(dump->pages + header->pages);
    paths = (const char *)(dump->records + header->records);
    if (header->paths_size && paths[header->paths_size - 1]) {
        return false;
    }
    dump->paths = g_ptr_array_new();
    g_ptr_array_add(dump->paths, NULL);
    for (size_t at = 0; at < header->paths_size; at += strlen(paths + at) + 1) {
        g_ptr_array_add(dump->paths, (char *)paths + at);
    }
    for (uint32_t i = 0; i < header->pages; i++) {
        if (dump->pages[i].file >= dump->paths->len ||
            dump->pages[i].last_module >= dump->paths->len) {
            return false;
        }
    }
    for (uint32_t i = 0; i < header->records; i++) {
        if (!is_valid_record(dump, &dump->records[i])) {
            return false;
        }
    }
    return true;
}
