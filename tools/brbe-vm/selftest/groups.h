/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The groups of cases, which the test-*.c files define. */
#ifndef SELFTEST_GROUPS_H
#define SELFTEST_GROUPS_H

#include "case.h"

extern const Case records_cases[], filters_cases[], privilege_cases[],
                  faults_cases[], tasks_cases[], freeze_cases[],
                  counts_cases[], counters_cases[], user_cases[], spe_cases[],
                  trace_cases[], sysfs_cases[], refusals_cases[], cpus_cases[],
                  kvm_cases[];

#endif
