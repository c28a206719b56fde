/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A KVM guest that reads and writes all of a unit's registers on request. */
#ifndef SELFTEST_GUEST_ACCESS_H
#define SELFTEST_GUEST_ACCESS_H

#include "vcpu.h"

#define MAX_ACCESSES 128

typedef enum { BRBE, SPE, PMU, TRACE } Unit;

typedef struct {
    unsigned count;
    struct {
        char name[16];
        bool is_undefined;
        uint64_t value;
    } accesses[MAX_ACCESSES];
} Outcome;

/* Makes a guest that has all that KVM offers with no more than a PMU asked. */
Vcpu accessor_make(void);

/* Whether the guest's ID_AA64DFR0_EL1 says that it has @unit */
bool accessor_is_offered(const Vcpu *guest, Unit unit);

/* The guest reads each control, counter and record of @unit. */
Outcome accessor_read(const Vcpu *guest, Unit unit);

/*
 * The guest fills @unit with one of two @patterns, 0 or 1. Both leave the unit
 * stopped, and BRBE with only a made-up record.
 */
Outcome accessor_write(const Vcpu *guest, Unit unit, unsigned pattern);

#endif
