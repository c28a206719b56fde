/*
 * profile-check's findings on a unit's buffer: draining, ownership and faults
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_BUFFER_CHECK_H
#define TARGET_ARM_BRBE_CORE_BUFFER_CHECK_H

#include "buffer.h"

/* What a record waits for, in order. Streams hold these bits. */
typedef enum BufferBarrier {
    BARRIER_CSE = 1 << 0,
    BARRIER_CSYNC = 1 << 1,
    BARRIER_DSB = 1 << 2,
    BARRIER_LAST_CSE = 1 << 3,
    /* A read of the pointer needs this in place of the DSB and the last ISB. */
    BARRIER_CSE_AFTER_CSYNC = 1 << 4,
} BufferBarrier;

/* The awaited barriers that rule out a write to the buffer's registers */
#define BARRIERS_FOR_WRITE (BARRIER_CSE | BARRIER_CSYNC)
/* Those that rule out a read of a register that a record has changed */
#define BARRIERS_FOR_READ (BARRIERS_FOR_WRITE | BARRIER_CSE_AFTER_CSYNC)
/* Those until which a record's write may still fault */
#define BARRIERS_FOR_FAULT (BARRIERS_FOR_WRITE | BARRIER_DSB | BARRIER_LAST_CSE)

/* Call the functions below only if profile_checking(). */

/* Instructions from here on could make records, which await the barriers. */
void buffer_check_in_use(ProfileBuffer *buffer);

/* The guest has run @barrier, one of the first three. */
void buffer_check_barrier(CPUARMState *env, ProfileBuffer *buffer,
                          BufferBarrier barrier);

/* Report "@subject @verb" if a record still awaits any of @barriers. */
void buffer_check_drained(CPUARMState *env, ProfileBuffer *buffer,
                          const char *subject, const char *verb,
                          unsigned barriers);

/* Whether the bits of MDCR_EL2 or MDCR_EL3 that choose the owner are UNKNOWN */
bool buffer_owner_is_unknown(CPUARMState *env, const BufferKind *kind, int el);

/* Around an MSR, to the register with @key, that may change a regime */
void buffer_check_before_regime_write(CPUARMState *env, ProfileBuffer *buffer);
void buffer_check_after_regime_write(CPUARMState *env, ProfileBuffer *buffer,
                                     uint32_t key);

/* Report a write at the pointer that has failed. */
void buffer_check_fault(CPUARMState *env, ProfileBuffer *buffer,
                        const BufferFault *fault);

#endif
