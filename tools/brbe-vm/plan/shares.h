/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The directories that the guest shares with the host. */
#ifndef BRBE_VM_SHARES_H
#define BRBE_VM_SHARES_H

#include "plan/kernel.h"
#include "plan/options.h"

typedef struct {
    char *tag;
    char *host_path;
    char *guest_path;
    bool writable;
    bool constant;      /* in our cache, where nothing changes */
} Share;

/* Of Share. The first is the current directory. */
GArray *shares_plan(const Options *options, const Kernel *kernel);

#endif
