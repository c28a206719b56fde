/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the BPF programs hand to their loader. */

#ifndef BRANCHES_H
#define BRANCHES_H

#define MAX_RECORDS 64

struct capture {
    long result; /* bytes of records, or a negative errno */
    struct perf_branch_entry records[MAX_RECORDS];
};

#endif
