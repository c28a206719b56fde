/*
 * Settings that imply or rule out others
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_SETTLE_H
#define TARGET_ARM_BRBE_CORE_SETTLE_H

#include "props.h"

/* Fill in what is implied, and refuse what cannot work on @cpu. */
bool config_settle(ProfileConfig *config, ARMCPU *cpu, Error **errp);

#endif
