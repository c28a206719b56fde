/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parts of the guest that tools/brbe-guest makes. */
#ifndef BRBE_VM_GUEST_PARTS_H
#define BRBE_VM_GUEST_PARTS_H

#include <stdbool.h>

/*
 * Runs "tools/brbe-guest @part @args", which makes the part if need be, and
 * returns the path that it prints. @args may be NULL. Fails if the script does.
 * The caller frees the path.
 */
char *guest_part_path(const char *part, char *const *args);

/*
 * The same for a part that depends only on @args and the script. Does not run
 * the script while the path that it last printed exists.
 */
char *guest_fixed_part_path(const char *part, char *const *args);

/* Whether @path, which holds no links, is among those parts. */
bool guest_part_is_cached(const char *path);

#endif
