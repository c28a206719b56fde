/*
 * Tracing or filtering out each block of instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_BLOCKS_H
#define TARGET_ARM_BRBE_ETE_BLOCKS_H

#include "batch.h"

/* Call the functions below only if ETEView.is_allowed. */

/* Trace the blocks that end with the branches from @first up to @end. */
void ete_trace_branches(ETEBatch *batch, const ETEBranch *first,
                        const ETEBranch *end);

/* Trace the block that @transfer ends. The caller begins the next. */
void ete_trace_transfer(ETEBatch *batch, const ProfileTransfer *transfer);

#endif
