/*
 * A unit's output buffer, in the guest's virtual memory
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_BUFFER_H
#define TARGET_ARM_BRBE_CORE_BUFFER_H

#include "profile.h"

#define BUFFER_PENDING_BYTES 0xf000

/* Exception classes and a status code, the same in PMBSR_EL1 and TRBSR_EL1 */
enum {
    BUFFER_EC_OTHER = 0x00,
    BUFFER_EC_GPC_FAULT = 0x1e,
    BUFFER_EC_STAGE1_FAULT = 0x24,
    BUFFER_EC_STAGE2_FAULT = 0x25,
    BUFFER_MSS_EXTERNAL_ABORT = 0x10,
};

/* A write to the buffer that has failed */
typedef struct BufferFault {
    unsigned ec, mss;           /* for the unit's status register */
    /* The pointer may be in the middle of a record (D17.8.3). */
    bool loses_data;
    /* Why translation failed, or NULL for an external abort */
    const ARMMMUFaultInfo *info;
    unsigned stage;             /* of @info */
    hwaddr physical;            /* of an external abort */
} BufferFault;

/* The callbacks of the unit that the buffer belongs to. None may be NULL. */
typedef struct BufferOps {
    /* Return the register in effect that holds the next byte's address. */
    uint64_t *(*pointer)(CPUARMState *env);
    /* Return the EL whose translation regime maps the buffer. */
    int (*owning_el)(CPUARMState *env);
    /* Whether the current Security state owns the buffer */
    bool (*is_owned)(CPUARMState *env);
    /* Report @fault. Returning true skips the bytes and goes on writing. */
    bool (*fault)(CPUARMState *env, const BufferFault *fault);
} BufferOps;

/*
 * With profile_is_late(), records wait here for the guest's barriers. The
 * pointer register is already past the records. The unit advances @synchronised
 * and @covered, which count from the oldest byte.
 */
typedef struct BufferPending {
    uint16_t size;
    /* bytes from before the last ISB or exception */
    uint16_t synchronised;
    uint16_t covered;           /* bytes from before the last PSB or TSB */
    uint16_t polls;             /* reads of the pointer that hid some bytes */
    uint8_t bytes[BUFFER_PENDING_BYTES];
} BufferPending;

/* The unit sets @ops before it calls any function below. */
typedef struct ProfileBuffer {
    const BufferOps *ops;
    BufferPending pending;
} ProfileBuffer;

/*
 * Add a record at the pointer, and advance the pointer. The caller has checked
 * the buffer's limit. Returns false if the record is lost.
 */
bool buffer_add_record(CPUARMState *env, ProfileBuffer *buffer,
                       const uint8_t *bytes, unsigned size);

/* Write the oldest @size pending bytes. Returns false if records are lost. */
bool buffer_write_pending(CPUARMState *env, ProfileBuffer *buffer,
                          unsigned size);

/* Drop all but the oldest @keep pending bytes, and move the pointer back. */
void buffer_drop_pending(CPUARMState *env, ProfileBuffer *buffer,
                         unsigned keep);

#endif
