/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A kept run is a file in the cache: a description of its machine, and then
 * QEMU's journal. Beside that file are the files that the run boots, which
 * several runs may share.
 */
#ifndef BRBE_VM_RECORDING_H
#define BRBE_VM_RECORDING_H

#include <glib.h>
#include <stdbool.h>

#define RECORDING_SUFFIX "run"
#define RECORDING_LIMIT_SETTING "BRBE_RECORD_CACHE_MIB"

typedef struct {
    char *boot_key;         /* names the files that the run boots */
    GStrv hardware;         /* QEMU's options for all that the guest can see */
    GStrv qemu_args;
    char *cpu;
    GStrv share_tags;
    char *kernel_image;     /* the user's file, which may have more symbols */
    char *kernel_identity;  /* tells whether @kernel_image has changed */
    GStrv known_findings;   /* from known_findings_pack() */
    GStrv boot_modules;     /* these two are only for naming code */
    char *root;
    guint32 cpus;
    guint32 mebibytes;
    gboolean strict;
    gboolean net;
    gboolean root_is_disk;
    gboolean has_firmware;
} Recording;

/* Returns the path of @name.@suffix among the recordings, to be freed. */
char *recording_path(const char *name, const char *suffix);

/* Returns the room for all kept runs and their boot files. */
gint64 recording_cache_mebibytes(void);

/* Returns the most bytes that one run's journal may take. */
guint64 recording_limit(void);

/*
 * Marks the files that @recording boots as used, so that the cache drops the
 * run before it drops them.
 */
void recording_touch_boot_files(const Recording *recording);

/*
 * Writes @recording to @fd, where the journal is to follow, with a hash of this
 * launcher's and @qemu's identities. Returns false and sets errno on an error.
 */
bool recording_write(int fd, const Recording *recording, const char *qemu);

/*
 * Reads the run @id, or the last run if @id is empty, into @recording. Returns
 * a descriptor that stands at the journal. Fails if the run is missing or
 * damaged, or was made by another build of the launcher or of @qemu.
 */
int recording_open(const char *id, const char *qemu, Recording *recording);

#endif
