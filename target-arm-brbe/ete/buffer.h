/*
 * The trace buffer (D6) and its interrupt
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_BUFFER_H
#define TARGET_ARM_BRBE_ETE_BUFFER_H

#include "state.h"

/* What the core needs to know of the trace buffer */
extern const BufferKind trbe_buffer_kind;

/*
 * The functions below may change TRBSR_EL1 and count events, so the caller must
 * plan anew before the next instruction.
 */

/*
 * Write @size bytes of trace, or discard those that the buffer does not take.
 * Returns whether they have brought the Trigger Counter to zero.
 */
bool trbe_accept(CPUARMState *env, const uint8_t *bytes, unsigned size);

/* Signal an awaited trigger. Returns whether that is a Trigger Event. */
bool trbe_detect_trigger(CPUARMState *env);

/* Act on a Trigger Event, once the trace unit has been flushed. */
void trbe_trigger(CPUARMState *env);

/* Whether a trigger from the trace unit would change anything */
bool trbe_awaits_trigger(const ETERegisters *r);

/* How many more bytes make a Trigger Event, or UINT32_MAX */
uint32_t trbe_bytes_to_trigger(const ETERegisters *r);

/* How many more bytes raise the interrupt, or UINT32_MAX */
uint32_t trbe_bytes_to_interrupt(const ETERegisters *r);

/* Set the interrupt line from TRBSR_EL1.IRQ. Takes the BQL. */
void trbe_drive_irq(CPUARMState *env);

#endif
