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

/* The number of records in the buffer */
int brbe_size(void);
bool have_brbe_v1p1(void);
/* Writes the controls, but leaves BRBE paused. */
void brbe_configure(const Recording *recording);
void brbe_invalidate(void);
/* Reads 32 records, newest first. Leaves BRBE paused. */
void brbe_read_bank(int bank, Record *records);
/* Returns record 0. Leaves BRBE paused. */
Record brbe_newest(void);
/*
 * Whether the buffer holds the @count records of @want, newest first, and then
 * only zeros. Prints the first difference. Leaves BRBE paused.
 */
bool brbe_holds(const Record *want, int count);

/*
 * Fills @want, newest first, with the records that the first @steps of @path
 * should leave. The path must have run. Returns how many the buffer keeps, and
 * marks each step that made a record as CAPTURED.
 */
int expect_records(Path *path, int steps, const Recording *recording,
                   Record want[MAX_RECORDS]);
/* Whether the buffer holds just what expect_records() gives. */
bool brbe_holds_path(Path *path, int steps, const Recording *recording);
/* Runs @probe. True if it ends where it should, with its trace's records. */
bool records_match(const Probe *probe);

/* bank.S: reads the 32 records of the selected bank. */
void read_record_registers(Record *records);

#endif
