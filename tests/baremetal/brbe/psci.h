/* SPDX-License-Identifier: GPL-2.0-or-later */
/* PSCI function numbers, for C and assembly. */
#ifndef PSCI_H
#define PSCI_H

#define PSCI_VERSION        0x84000000
#define PSCI_CPU_OFF        0x84000002
#define PSCI_CPU_ON         0xc4000003
#define PSCI_AFFINITY_INFO  0xc4000004

#endif
