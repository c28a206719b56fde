/*
 * Our QMP commands in emulators that have no BRBE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qapi/qapi-commands-brbe.h"

BrbeInfoList *qmp_x_query_brbe(bool has_cpu_index, int64_t cpu_index,
                               Error **errp)
{
    error_setg(errp, "BRBE is not available in this emulator");
    return NULL;
}

void qmp_x_profile_seed(uint64_t seed, Error **errp)
{
    error_setg(errp, "BRBE is not available in this emulator");
}
