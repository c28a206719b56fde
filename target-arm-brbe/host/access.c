/*
 * Vector loads and stores of plain RAM that QEMU's TLB holds
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "exec/target_page.h"
#include "access.h"
#include "shuffles.h"
#include "vector.h"

/* The host's address of @size bytes, by the test that generated code makes */
static inline QEMU_ALWAYS_INLINE
void *find(CPUARMState *env, uint64_t address, intptr_t size, uint32_t desc,
           MMUAccessType type)
{
    CPUTLBDescFast *tlb = cpu_tlb_fast(env_cpu(env),
                                       FIELD_EX32(desc, ACCESS, MMU_IDX));
    CPUTLBEntry *entry = &tlb->table[(address >> TARGET_PAGE_BITS) &
                                     (tlb->mask >> CPU_TLB_ENTRY_BITS)];

    /* An entry with a flag differs too, as does that of the page before. */
    if (unlikely(qatomic_read(&entry->addr_idx[type]) !=
                 ((address + size - 1) & TARGET_PAGE_MASK))) {
        return NULL;
    }
    return (void *)(address + entry->addend);
}

static inline void *nth_register(CPUARMState *env, uint32_t desc, int n)
{
    return &env->vfp.zregs[(FIELD_EX32(desc, ACCESS, RT) + n) % 32];
}

static VECTOR_INLINE Vec gather(const Vec *parts, int count, const Shuffle *how)
{
    Vec r = {};

#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        r |= vec_lookup_part(parts[i], i, vec_load(how));
    }
    return r;
}

static VECTOR_INLINE bool ld_structures(CPUARMState *env, uint64_t address,
                                        const Shuffle *how, uint32_t desc,
                                        int q, int registers)
{
    int size = registers * 8 << q, count = DIV_ROUND_UP(size, 16);
    void *host = find(env, address, size, desc, MMU_DATA_LOAD);
    Vec parts[4];

    if (!host) {
        return false;
    }
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        parts[i] = size - 16 * i == 8 ? vec_load_half(host + 16 * i)
                                      : vec_load(host + 16 * i);
    }
    for (int i = 0; i < registers; i++) {
        void *d = nth_register(env, desc, i);

        vec_store(d, gather(parts, count, &how[i]));
        vec_clear(d, 16, FIELD_EX32(desc, ACCESS, BYTES));
    }
    return true;
}

static VECTOR_INLINE bool st_structures(CPUARMState *env, uint64_t address,
                                        const Shuffle *how, uint32_t desc,
                                        int q, int registers)
{
    int size = registers * 8 << q;
    void *host = find(env, address, size, desc, MMU_DATA_STORE);
    Vec parts[4];

    if (!host) {
        return false;
    }
#pragma GCC unroll 4
    for (int i = 0; i < registers; i++) {
        parts[i] = vec_load_halves(nth_register(env, desc, i));
    }
    for (int i = 0; i < size; i += 16) {
        Vec v = gather(parts, registers, &how[i / 16]);

        if (size - i == 8) {
            stq_he_p(host + i, v[0]);
        } else {
            vec_store(host + i, v);
        }
    }
    return true;
}

/* The lanes for the 16 >> (@esz - @msz) bytes at @p */
static VECTOR_INLINE Vec load_lanes(const void *p, MemOp msz, MemOp esz,
                                    bool sign)
{
    Vec v = esz == msz ? vec_load(p) : vec_load_dup(p, MO_128 - (esz - msz));

#pragma GCC unroll 3
    for (MemOp size = msz; size < esz; size++) {
        v = vec_widen(v, size, sign);
    }
    return v;
}

/* Reading the inactive elements too does no harm in RAM. */
static VECTOR_INLINE bool sve_load(CPUARMState *env, uint64_t address,
                                   const void *predicate, uint32_t desc,
                                   bool replicates, int dtype)
{
    MemOp msz = access_load_msz(dtype), esz = access_load_esz(dtype);
    bool sign = dtype / 4 > dtype % 4;
    intptr_t bytes = FIELD_EX32(desc, ACCESS, BYTES);
    void *d = nth_register(env, desc, 0);
    void *host = find(env, address,
                      replicates ? 1 << msz : bytes >> (esz - msz), desc,
                      MMU_DATA_LOAD);
    Vec one = {};

    if (!host) {
        return false;
    }
    if (replicates) {
        one = vec_part(vec_load_dup(host, msz), 0, msz, esz, sign);
    }
    for (intptr_t i = 0; i < bytes; i += 16) {
        Vec v = replicates ? one :
                load_lanes(host + (i >> (esz - msz)), msz, esz, sign);

        vec_store(d + i, v & vec_active(predicate, i, esz));
    }
    return true;
}

static VECTOR_INLINE bool sve_store(CPUARMState *env, uint64_t address,
                                    const void *predicate, uint32_t desc,
                                    MemOp msz, MemOp esz)
{
    const uint16_t all = governing_bits(esz);
    const int shift = esz - msz;
    intptr_t bytes = FIELD_EX32(desc, ACCESS, BYTES);
    void *t = nth_register(env, desc, 0);
    void *host = find(env, address, bytes >> shift, desc, MMU_DATA_STORE);

    if (!host) {
        return false;
    }
    for (intptr_t i = 0; i < bytes; i += 16) {
        unsigned active = lduw_he_p(predicate + i / 8) & all;
        Vec v = vec_load(t + i);

        if (active == all) {
#pragma GCC unroll 3
            for (MemOp size = esz; size > msz; size--) {
                v = vec_narrow(v, size - 1);
            }
            memcpy(host + (i >> shift), &v, 16 >> shift);
            continue;
        }
        /* Another CPU may be writing the inactive elements. */
        for (; active; active &= active - 1) {
            intptr_t lane = i + ctz32(active);

            memcpy(host + (lane >> shift), t + lane, 1 << msz);
        }
    }
    return true;
}

#define ACCESS(function, a, b)                                          \
    static VECTOR_CODE uint32_t function##_##a##_##b(                   \
        CPUARMState *env, uint64_t address, const void *extra, uint32_t desc) \
    {                                                                   \
        return function(env, address, extra, desc, a, b);               \
    }

ACCESS(ld_structures, 0, 2)
ACCESS(ld_structures, 0, 3)
ACCESS(ld_structures, 0, 4)
ACCESS(ld_structures, 1, 2)
ACCESS(ld_structures, 1, 3)
ACCESS(ld_structures, 1, 4)
ACCESS(st_structures, 0, 2)
ACCESS(st_structures, 0, 3)
ACCESS(st_structures, 0, 4)
ACCESS(st_structures, 1, 2)
ACCESS(st_structures, 1, 3)
ACCESS(st_structures, 1, 4)

AccessFn *const access_ld_structures[2][3] = {
    { ld_structures_0_2, ld_structures_0_3, ld_structures_0_4 },
    { ld_structures_1_2, ld_structures_1_3, ld_structures_1_4 },
};
AccessFn *const access_st_structures[2][3] = {
    { st_structures_0_2, st_structures_0_3, st_structures_0_4 },
    { st_structures_1_2, st_structures_1_3, st_structures_1_4 },
};

#define LOADS(r, a, b, c, d)                                            \
    ACCESS(sve_load, r, a) ACCESS(sve_load, r, b)                       \
    ACCESS(sve_load, r, c) ACCESS(sve_load, r, d)

LOADS(0, 0, 1, 2, 3)
LOADS(0, 4, 5, 6, 7)
LOADS(0, 8, 9, 10, 11)
LOADS(0, 12, 13, 14, 15)
LOADS(1, 0, 1, 2, 3)
LOADS(1, 4, 5, 6, 7)
LOADS(1, 8, 9, 10, 11)
LOADS(1, 12, 13, 14, 15)

AccessFn *const access_sve_ld1[16] = {
    sve_load_0_0, sve_load_0_1, sve_load_0_2, sve_load_0_3,
    sve_load_0_4, sve_load_0_5, sve_load_0_6, sve_load_0_7,
    sve_load_0_8, sve_load_0_9, sve_load_0_10, sve_load_0_11,
    sve_load_0_12, sve_load_0_13, sve_load_0_14, sve_load_0_15,
};
AccessFn *const access_sve_ld1r[16] = {
    sve_load_1_0, sve_load_1_1, sve_load_1_2, sve_load_1_3,
    sve_load_1_4, sve_load_1_5, sve_load_1_6, sve_load_1_7,
    sve_load_1_8, sve_load_1_9, sve_load_1_10, sve_load_1_11,
    sve_load_1_12, sve_load_1_13, sve_load_1_14, sve_load_1_15,
};

ACCESS(sve_store, 0, 0)
ACCESS(sve_store, 0, 1)
ACCESS(sve_store, 0, 2)
ACCESS(sve_store, 0, 3)
ACCESS(sve_store, 1, 1)
ACCESS(sve_store, 1, 2)
ACCESS(sve_store, 1, 3)
ACCESS(sve_store, 2, 2)
ACCESS(sve_store, 2, 3)
ACCESS(sve_store, 3, 3)

AccessFn *const access_sve_st1[16] = {
    sve_store_0_0, sve_store_0_1, sve_store_0_2, sve_store_0_3,
    NULL,          sve_store_1_1, sve_store_1_2, sve_store_1_3,
    NULL,          NULL,          sve_store_2_2, sve_store_2_3,
    NULL,          NULL,          NULL,          sve_store_3_3,
};
