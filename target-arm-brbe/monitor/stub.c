/*
 * Our QMP commands, for emulators that are built without profiling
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

BranchHistoryList *qmp_x_query_branch_history(bool has_cpu_index,
                                              int64_t cpu_index,
                                              bool has_count, int64_t count,
                                              bool has_fold, bool fold,
                                              Error **errp)
{
    error_setg(errp, "This emulator keeps no branch history");
    return NULL;
}

void qmp_x_dump_branch_history(int64_t cpu_index, const char *filename,
                               Error **errp)
{
    error_setg(errp, "This emulator keeps no branch history");
}

CodeCounts *qmp_x_query_code_counts(bool has_count, int64_t count, Error **errp)
{
    error_setg(errp, "This emulator keeps no code counts");
    return NULL;
}

void qmp_x_dump_code_counts(const char *filename, Error **errp)
{
    error_setg(errp, "This emulator keeps no code counts");
}

void qmp_x_clear_code_counts(Error **errp)
{
    error_setg(errp, "This emulator keeps no code counts");
}

ExceptionRegistersList *qmp_x_query_exception_registers(Error **errp)
{
    error_setg(errp, "This emulator has no AArch64 CPU under TCG");
    return NULL;
}

void qmp_x_mute_findings(Error **errp)
{
}
