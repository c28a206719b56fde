/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Which of the host's programs, libraries and modules the guest has read from
 * its shares, and into which pages of RAM. These are hints for naming code: the
 * guest may since have used a page for something else. Any thread may ask.
 */
#ifndef BRBE_TURNS_ORIGINS_H
#define BRBE_TURNS_ORIGINS_H

typedef struct {
    uint32_t file;      /* 1 for the first path, or 0 for none */
    uint64_t offset;
} Origin;

/* Starts keeping origins. Only origins_are_kept() may be called before this. */
void origins_start(void);
bool origins_are_kept(void);

/*
 * Notes that @length bytes from @offset in the file @path have been read to the
 * @count @buffers, after their first @skipped bytes.
 */
void origins_add(const char *path, uint64_t offset, size_t length,
                 const struct iovec *buffers, unsigned count, size_t skipped);

/* Returns the origin of the page of RAM at the host's address @page. */
Origin origins_find(const void *page);

/* Returns the file of the kernel module that was read last, or 0. */
uint32_t origins_last_module(void);

/* Returns every file's path, each with its NUL. The caller frees the text. */
GString *origins_list_paths(void);

#endif
