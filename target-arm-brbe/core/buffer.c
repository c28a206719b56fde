/*
 * A unit's output buffer, in the guest's virtual memory
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/rcu.h"
#include "exec/target_page.h"
#include "system/memory.h"
#include "buffer.h"
#include "context.h"
#include "random.h"

/*
 * Whether @size bytes at @page are RAM. Records go nowhere else, since a device
 * model must not run while a unit is updating its state.
 */
static bool is_ram(CPUARMState *env, const CPUTLBEntryFull *page, unsigned size)
{
    AddressSpace *as = arm_addressspace(env_cpu(env), page->attrs);
    hwaddr offset, length = size;
    MemoryRegion *region;

    RCU_READ_LOCK_GUARD();
    region = address_space_translate(as, page->phys_addr, &offset, &length,
                                     true, page->attrs);
    return length == size && memory_access_is_direct(region, true, page->attrs);
}

static bool is_physical(const ProfileBuffer *buffer)
{
    return *buffer->limit & buffer->kind->physical_bit;
}

ARMMMUIdx buffer_regime(CPUARMState *env, const ProfileBuffer *buffer)
{
    ARMSecuritySpace space = arm_security_space_below_el3(env);
    int el = buffer_owning_el(env, buffer->kind);

    if (!is_physical(buffer)) {
        return profile_regime(env, el);
    }
    if (el == 1 && (arm_hcr_el2_eff(env) & (HCR_VM | HCR_DC))) {
        return space == ARMSS_Secure ? ARMMMUIdx_Stage2_S : ARMMMUIdx_Stage2;
    }
    return arm_space_to_phys(space);
}

/* Translate a store in the owning EL's regime. Returns false on a fault. */
static bool translate(CPUARMState *env, const ProfileBuffer *buffer,
                      uint64_t address, GetPhysAddrResult *result,
                      ARMMMUFaultInfo *fi)
{
    /* D6.3.2, R_MXRFD */
    if (is_physical(buffer) && address >> arm_pamax(env_archcpu(env))) {
        fi->type = ARMFault_AddressSize;
        return false;
    }
    return get_phys_addr(env, address, MMU_DATA_STORE, MO_8,
                         buffer_regime(env, buffer), result, fi);
}

/* How many of the @size bytes at @address lie in the first page */
static unsigned within_page(uint64_t address, unsigned size)
{
    return MIN(size, -(address | TARGET_PAGE_MASK));
}

static void describe_translation_fault(BufferFault *fault, ARMMMUFaultInfo *fi)
{
    fault->info = fi;
    /*
     * A granule protection fault is stage 2's only if stage 2's walk met the
     * fault (D17.8.3).
     */
    fault->stage = fi->stage2 && fi->type != ARMFault_GPCFOnOutput ? 2 : 1;
    if (fi->gpcf != GPCF_None && fi->gpcf != GPCF_Fail) {
        fault->ec = BUFFER_EC_GPC_FAULT;
    } else {
        fault->ec = fault->stage == 2 ? BUFFER_EC_STAGE2_FAULT :
                                        BUFFER_EC_STAGE1_FAULT;
        fault->mss = arm_fi_to_lfsc(fi) & 0x3f;
    }
}

/* Write within one page. Returns whether writing may go on. */
static bool write_part(CPUARMState *env, const ProfileBuffer *buffer,
                       const uint8_t *bytes, unsigned size, bool loses_data)
{
    BufferFault fault = { .loses_data = loses_data };
    GetPhysAddrResult result = {};
    ARMMMUFaultInfo fi = {};

    if (!translate(env, buffer, *buffer->pointer, &result, &fi)) {
        describe_translation_fault(&fault, &fi);
        return buffer->kind->fault(env, &fault);
    }
    if (is_ram(env, &result.f, size) &&
        address_space_write(arm_addressspace(env_cpu(env), result.f.attrs),
                            result.f.phys_addr, result.f.attrs,
                            bytes, size) == MEMTX_OK) {
        return true;
    }
    fault.ec = BUFFER_EC_STAGE1_FAULT;
    fault.mss = BUFFER_MSS_EXTERNAL_ABORT;
    fault.physical = result.f.phys_addr;
    return buffer->kind->fault(env, &fault);
}

/*
 * Write whole records at the pointer, which moves on. Only a fault after the
 * first page can leave the pointer in the middle of a record.
 */
static bool write_bytes(CPUARMState *env, const ProfileBuffer *buffer,
                        const uint8_t *bytes, unsigned size)
{
    uint64_t *pointer = buffer->pointer;
    bool loses_data = false;

    while (size) {
        unsigned part = within_page(*pointer, size);

        if (!write_part(env, buffer, bytes, part, loses_data)) {
            return false;
        }
        *pointer += part;
        bytes += part;
        size -= part;
        loses_data = true;
    }
    return true;
}

void buffer_drop_pending(ProfileBuffer *buffer, unsigned keep)
{
    BufferPending *pending = &buffer->pending;

    *buffer->pointer -= pending->size - keep;
    pending->size = keep;
    pending->synchronised = MIN(pending->synchronised, keep);
    pending->covered = MIN(pending->covered, keep);
}

bool buffer_write_pending(CPUARMState *env, ProfileBuffer *buffer,
                          unsigned size)
{
    BufferPending *pending = &buffer->pending;
    unsigned rest = pending->size - size;

    if (!size) {
        return true;
    }
    /* Another Security state may discard the records (D17.9.1, R_VCYWL). */
    if (!buffer_is_owned(env, buffer->kind)) {
        buffer_drop_pending(buffer, 0);
        return false;
    }
    *buffer->pointer -= pending->size;
    if (!write_bytes(env, buffer, pending->bytes, size)) {
        pending->size = pending->synchronised = pending->covered = 0;
        return false;
    }
    *buffer->pointer += rest;
    memmove(pending->bytes, pending->bytes + size, rest);
    pending->size = rest;
    pending->synchronised -= MIN(pending->synchronised, size);
    pending->covered -= MIN(pending->covered, size);
    return true;
}

/*
 * Whether a write of @size bytes at the pointer may be put off. A write that
 * would fault may not, since the fault stops the unit (D17.8.3).
 */
static bool can_wait(CPUARMState *env, const ProfileBuffer *buffer,
                     unsigned size)
{
    uint64_t address = *buffer->pointer;

    while (size) {
        unsigned part = within_page(address, size);
        GetPhysAddrResult result = {};
        ARMMMUFaultInfo fi = {};

        if (!translate(env, buffer, address, &result, &fi) ||
            !is_ram(env, &result.f, part)) {
            return false;
        }
        address += part;
        size -= part;
    }
    return true;
}

bool buffer_add_record(CPUARMState *env, ProfileBuffer *buffer,
                       const uint8_t *bytes, unsigned size)
{
    BufferPending *pending = &buffer->pending;
    bool waits = profile_is_late(env) && !profile_comes_early(env, 8) &&
                 can_wait(env, buffer, size);

    if ((!waits || pending->size + size > BUFFER_PENDING_BYTES) &&
        !buffer_write_pending(env, buffer, pending->size)) {
        return false;
    }
    if (!waits) {
        return write_bytes(env, buffer, bytes, size);
    }
    memcpy(pending->bytes + pending->size, bytes, size);
    pending->size += size;
    *buffer->pointer += size;
    return true;
}
