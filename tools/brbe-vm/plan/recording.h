/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A kept run is a file in the cache: a description of its machine, and then
 * QEMU's journal. Beside it are the files that it boots, which runs share.
 */
#ifndef BRBE_VM_RECORDING_H
#define BRBE_VM_RECORDING_H

#include <glib.h>
#include <stdbool.h>

#define RECORDING_SUFFIX "run"
#define RECORDING_LIMIT_SETTING "BRBE_RECORD_CACHE_MIB"

typedef struct {
    char *boot_key;         /* names the files that it boots */
    GStrv hardware;         /* QEMU's options for all that the guest can see */
    GStrv qemu_args;
    char *cpu;
    GStrv share_tags;
    char *kernel_image;     /* these two may give better symbols */
    char *kernel_identity;
    GStrv known_findings;   /* their fields, one after another */
    guint32 cpus;
    guint32 mebibytes;
    gboolean strict;
    gboolean net;
    gboolean root_is_disk;
    gboolean has_firmware;
} Recording;

char *recording_path(const char *name, const char *suffix);

/* For all runs and their files; and the bytes for one run's journal */
gint64 recording_cache_mebibytes(void);
guint64 recording_limit(void);

/* Marks the files that @recording boots as used, so that they outlast it. */
void recording_touch_boot_files(const Recording *recording);

bool recording_write(int fd, const Recording *recording, const char *qemu);

/*
 * Opens the run @id, or the last one if @id is empty. Returns a descriptor that
 * stands at the journal. Fails if the run is not for the emulator @qemu.
 */
int recording_open(const char *id, const char *qemu, Recording *recording);

#endif
