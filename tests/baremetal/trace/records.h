/* SPDX-License-Identifier: GPL-2.0-or-later */
/* BRBE's records, and those that a trace should leave. */
#ifndef RECORDS_H
#define RECORDS_H

#include "trace.h"

#define INF_TARGET_VALID    BRBINF_TARGET
#define INF_SOURCE_VALID    BRBINF_SOURCE
#define INF_VALID           BRBINF_VALID
#define INF_MPRED           BRBINF_MPRED
#define INF_EL(el)          BITS(el, BRBINF_EL_SHIFT)
#define INF_TYPE(type)      BITS(type, BRBINF_TYPE_SHIFT)
#define INF_CC(code)        BITS(code, BRBINF_CC_SHIFT)
#define INF_CCU             BRBINF_CCU

#define BRBCR_EVERYTHING    (BRBCR_ENABLES | BRBCR_CC | BRBCR_MPRED | \
                             BRBCR_ERTN | BRBCR_EXCEPTION)

#define MAX_RECORDS 64

typedef struct Record {
    uint64_t info, source, target;
} Record;

/* Every kind of record, at every level. */
extern const Recording record_everything;

int brbe_size(void);
bool have_brbe_v1p1(void);
/* Writes the controls, but leaves BRBE paused. */
void brbe_configure(const Recording *recording);
void brbe_invalidate(void);
/* Reads 32 records, newest first. Leaves BRBE paused. */
void brbe_read_bank(int bank, Record *records);
Record brbe_newest(void);
/* Whether both banks hold these, newest first, and then only zeros. */
bool brbe_holds(const Record *want, int count);

/*
 * The records of the first steps of a path that has run, newest first.
 * Returns how many the buffer keeps, and marks their steps as CAPTURED.
 */
int expect_records(Path *path, int steps, const Recording *recording,
                   Record want[MAX_RECORDS]);
bool brbe_holds_path(Path *path, int steps, const Recording *recording);
/* Runs the probe and compares the buffer with its trace. */
bool records_match(const Probe *probe);

/* bank.S */
void read_record_registers(Record *records);

#endif
