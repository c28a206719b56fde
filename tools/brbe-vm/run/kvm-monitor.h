/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The QEMU that runs inside the machine, for --in-kvm. */
#ifndef BRBE_VM_KVM_MONITOR_H
#define BRBE_VM_KVM_MONITOR_H

#include "plan/guest-plan.h"

/* Where Debian has it, so that a profile of the host gives the usual name */
#define KVM_MONITOR_FILE "/usr/bin/qemu-system-aarch64"

/* Returns the monitor's command. The caller frees the list. */
GStrv kvm_monitor_command(const GuestPlan *plan);

#endif
