/*
 * Settings that imply or rule out others
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CONFIG_VALIDATE_H
#define TARGET_ARM_BRBE_CONFIG_VALIDATE_H

#include "props.h"

/*
 * Fill in the settings that others imply. Returns false, and sets @errp, if
 * @config cannot work on @cpu.
 */
bool config_validate(ProfileConfig *config, ARMCPU *cpu, Error **errp);

#endif
