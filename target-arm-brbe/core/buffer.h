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

/* What differs between SPE's buffer and the trace buffer */
typedef struct BufferKind {
    /* For findings, as in "SPE", "records", "stop sampling" and "sampling" */
    const char *unit, *contents, *how_to_stop, *work;
    const char *barrier;        /* "PSB CSYNC" */
    const char *enable;         /* "PMBLIMITR_EL1.E" */

    /* Where E2PB or E2TB lies in MDCR_EL2, and NSPB or NSTB in MDCR_EL3 */
    unsigned owner_shift;
    uint64_t realm_bit;         /* MDCR_EL3.NSPBE or NSTBE */
    /* A bit of the limit register that turns stage 1 off, or 0 */
    uint64_t physical_bit;
    /* The unit's bit of ProfilePlan.active for "the buffer is in use" */
    uint64_t activity;
    /* Report @fault. Returning true skips the bytes and goes on writing. */
    bool (*fault)(CPUARMState *env, const BufferFault *fault);
} BufferKind;

/*
 * With profile_is_late(), records wait here for the guest's barriers. The
 * pointer register is already past the records. drain.c advances @synchronised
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

/* For a migration stream: whether the sizes in @pending fit each other */
static inline bool buffer_pending_is_valid(const BufferPending *pending)
{
    return pending->covered <= pending->synchronised &&
           pending->synchronised <= pending->size &&
           pending->size <= BUFFER_PENDING_BYTES;
}

/* All that decides where a record goes */
typedef struct BufferRegime {
    bool is_owned;
    uint8_t el;
    uint8_t unknown_owners;     /* how many of the two MDCRs are UNKNOWN */
    uint64_t stage2;            /* VTTBR_EL2 with bit 0 set, or 0 if unused */
    uint64_t address;
    uint64_t physical;          /* of @address, or UINT64_MAX */
} BufferRegime;

/* What profile-check remembers; see buffer-check.c. */
typedef struct BufferCheck {
    uint8_t awaited;            /* the BufferBarriers that records need */
    uint64_t csync_pc;          /* of a PSB or TSB since the last record */
    BufferRegime regime;        /* before the MSR that is running */
    bool fault_is_explained;    /* by a report since the pointer was written */
} BufferCheck;

/* The unit sets the first four fields before it calls any function below. */
struct ProfileBuffer {
    const BufferKind *kind;
    /* Registers in effect: the next byte's address, and the limit with E */
    uint64_t *pointer, *limit;
    /* No value: a change to the buffer's regime is listed as a write here. */
    uint64_t *regime;
    BufferCheck check;
    BufferPending pending;
};

/* The enable bit, in the limit register */
#define BUFFER_ENABLE 1

/* The two bits of MDCR_EL2 or MDCR_EL3 that choose the buffer's owner */
static inline uint64_t buffer_owner_mask(const BufferKind *kind)
{
    return MAKE_64BIT_MASK(kind->owner_shift, 2);
}

static inline unsigned buffer_owner_field(const BufferKind *kind, uint64_t mdcr)
{
    return extract64(mdcr, kind->owner_shift, 2);
}

/* The bit of MDCR_EL3 that gives the buffer to Realm state, if there is one */
static inline uint64_t buffer_realm_bit(CPUARMState *env,
                                        const BufferKind *kind)
{
    return cpu_isar_feature(aa64_rme, env_archcpu(env)) ? kind->realm_bit : 0;
}

/* Whether the Security state below EL3 owns the buffer */
static inline bool buffer_is_owned(CPUARMState *env, const BufferKind *kind)
{
    uint64_t mdcr = profile_mdcr_el3(env);
    uint64_t scr = env->cp15.scr_el3;

    return !arm_feature(env, ARM_FEATURE_EL3) ||
           (buffer_owner_field(kind, mdcr) >> 1 == !!(scr & SCR_NS) &&
            !(mdcr & buffer_realm_bit(env, kind)) == !(scr & SCR_NSE));
}

/* The EL whose regime maps the buffer (D17.7.5, R_KFMHR; D6.3.5) */
static inline int buffer_owning_el(CPUARMState *env, const BufferKind *kind)
{
    return arm_is_el2_enabled(env) &&
           !buffer_owner_field(kind, profile_mdcr_el2(env)) ? 2 : 1;
}

/* Whether the buffer's owner may take records of what runs at @el */
static inline bool buffer_sees(CPUARMState *env, const BufferKind *kind, int el)
{
    int owner = buffer_owning_el(env, kind);

    return buffer_is_owned(env, kind) && el <= owner &&
           (owner == 2 || !(arm_hcr_el2_eff(env) & HCR_TGE));
}

/* The inverse of bit P in PMBIDR_EL1 and TRBIDR_EL1 */
static inline bool buffer_is_programmable(CPUARMState *env,
                                          const BufferKind *kind)
{
    int el = arm_current_el(env);

    return el == 3 ||
           (buffer_is_owned(env, kind) && buffer_owning_el(env, kind) <= el);
}

/* Whether MDCR_EL2 traps the current EL's access to the buffer's registers */
static inline bool buffer_traps_to_el2(CPUARMState *env, const BufferKind *kind)
{
    return arm_current_el(env) == 1 && arm_is_el2_enabled(env) &&
           !(buffer_owner_field(kind, profile_mdcr_el2(env)) & 1);
}

/* Whether MDCR_EL3 does */
static inline bool buffer_traps_to_el3(CPUARMState *env, const BufferKind *kind)
{
    return arm_feature(env, ARM_FEATURE_EL3) && arm_current_el(env) < 3 &&
           !((buffer_owner_field(kind, profile_mdcr_el3(env)) & 1) &&
             buffer_is_owned(env, kind));
}

/* The MMU index that translates the pointer */
ARMMMUIdx buffer_regime(CPUARMState *env, const ProfileBuffer *buffer);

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
void buffer_drop_pending(ProfileBuffer *buffer, unsigned keep);

#endif
