/*
 * SPE: what a record tells of the memory model
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_MEMORY_H
#define TARGET_ARM_BRBE_SPE_MEMORY_H

#include "state.h"

/* Add the events, latencies and data source of the model's @access to @s. */
void spe_describe_access(SPESample *s, const ModelAccess *access);

/*
 * For a CPU without the memory model: warn once if @f keeps only samples with
 * latencies or events that need the model.
 */
void spe_warn_if_filters_need_model(const SPEFilters *f);

#endif
