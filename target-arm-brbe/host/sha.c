/*
 * SHA-1 and SHA-256 with the host's instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "substitute.h"
#include "vector.h"

#ifdef HOST_X86_64
#include "qemu/cpuid.h"

#define SHA_CODE __attribute__((target("avx2,fma,sha")))

static bool host_has_sha(void)
{
    unsigned a, b, c, d;

    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_SHA);
}

#define PICK(a, b, ...) ((__m128i)__builtin_shufflevector(a, b, __VA_ARGS__))

/*
 * x86 keeps the words in the other order, takes E within the first word of the
 * schedule, and adds the constant @k, which the guest has added already.
 */
#define SHA1_ROUNDS(name, function, k)                                  \
    static inline SHA_CODE U32 name(U32 abcd, U32 e, U32 wk)            \
    {                                                                   \
        U32 w = wk - (k) + (e & (U32) { UINT32_MAX });                  \
        U32 r = (U32)_mm_sha1rnds4_epu32(PICK(abcd, abcd, 3, 2, 1, 0),  \
                                         PICK(w, w, 3, 2, 1, 0), function); \
                                                                        \
        return (U32)PICK(r, r, 3, 2, 1, 0);                             \
    }

SHA1_ROUNDS(sha1c, 0, 0x5a827999)
SHA1_ROUNDS(sha1p, 1, 0x6ed9eba1)
SHA1_ROUNDS(sha1m, 2, 0x8f1bbcdc)

/* Four rounds. x86 does two at a time, on the state as FEBA and HGDC. */
static inline SHA_CODE U32 sha256_rounds(U32 abcd, U32 efgh, U32 wk,
                                         bool gives_abcd)
{
    __m128i feba = PICK(abcd, efgh, 5, 4, 1, 0);
    __m128i hgdc = PICK(abcd, efgh, 7, 6, 3, 2);
    U32 two = (U32)_mm_sha256rnds2_epu32(hgdc, feba, (__m128i)wk);
    U32 four = (U32)_mm_sha256rnds2_epu32(feba, (__m128i)two,
                                          PICK(wk, wk, 2, 3, 2, 3));

    return (U32)(gives_abcd ? PICK(four, two, 3, 2, 7, 6)
                            : PICK(four, two, 1, 0, 5, 4));
}

#define sha256h(d, n, m) sha256_rounds(d, n, m, true)
#define sha256h2(d, n, m) sha256_rounds(n, d, m, false)
#define sha256su0(d, m) _mm_sha256msg1_epu32((__m128i)(d), (__m128i)(m))
#define sha256su1(d, n, m) \
    _mm_sha256msg2_epu32((__m128i)((d) + (U32)PICK(n, m, 1, 2, 3, 4)), \
                         (__m128i)(m))
#else
#include "elf.h"

#define SHA_CODE __attribute__((target("+crypto")))

static bool host_has_sha(void)
{
    const unsigned long both = 1 << 5 | 1 << 6;     /* HWCAP_SHA1 and _SHA2 */

    return (qemu_getauxval(AT_HWCAP) & both) == both;
}

#define sha1c(d, n, m) vsha1cq_u32(d, (n)[0], m)
#define sha1p(d, n, m) vsha1pq_u32(d, (n)[0], m)
#define sha1m(d, n, m) vsha1mq_u32(d, (n)[0], m)
#define sha256h vsha256hq_u32
#define sha256h2 vsha256h2q_u32
#define sha256su0 vsha256su0q_u32
#define sha256su1 vsha256su1q_u32
#endif

static VECTOR_INLINE U32 rotate_left(U32 x, int n)
{
    return x << n | x >> (32 - n);
}

static VECTOR_INLINE U32 sha1h(U32 d, U32 m)
{
    return rotate_left(m, 30) & (U32) { UINT32_MAX };
}

static VECTOR_INLINE U32 sha1su0(U32 d, U32 n, U32 m)
{
    return __builtin_shufflevector(d, n, 2, 3, 4, 5) ^ d ^ m;
}

static VECTOR_INLINE U32 sha1su1(U32 d, U32 m)
{
    U32 zero = {};
    U32 w = rotate_left(d ^ __builtin_shufflevector(m, zero, 1, 2, 3, 4), 1);

    return w ^ rotate_left(__builtin_shufflevector(zero, w, 1, 2, 3, 4), 1);
}

#define WORDS(p) ((U32)vec_load_halves(p))

#define TWO_REGISTERS(name)                                             \
    static SHA_CODE void host_crypto_##name(void *d, void *m, uint32_t desc) \
    {                                                                   \
        vec_store(d, (Vec)name(WORDS(d), WORDS(m)));                    \
        vec_clear(d, 16, simd_maxsz(desc));                             \
    }

#define THREE_REGISTERS(name)                                           \
    static SHA_CODE void host_crypto_##name(void *d, void *n, void *m,  \
                                            uint32_t desc)              \
    {                                                                   \
        vec_store(d, (Vec)name(WORDS(d), WORDS(n), WORDS(m)));          \
        vec_clear(d, 16, simd_maxsz(desc));                             \
    }

THREE_REGISTERS(sha1c)
THREE_REGISTERS(sha1p)
THREE_REGISTERS(sha1m)
TWO_REGISTERS(sha1h)
THREE_REGISTERS(sha1su0)
TWO_REGISTERS(sha1su1)
THREE_REGISTERS(sha256h)
THREE_REGISTERS(sha256h2)
TWO_REGISTERS(sha256su0)
THREE_REGISTERS(sha256su1)

void substitute_sha(void)
{
    if (!host_has_sha()) {
        return;
    }
    SUBSTITUTE(crypto_sha1c);
    SUBSTITUTE(crypto_sha1p);
    SUBSTITUTE(crypto_sha1m);
    SUBSTITUTE(crypto_sha1h);
    SUBSTITUTE(crypto_sha1su0);
    SUBSTITUTE(crypto_sha1su1);
    SUBSTITUTE(crypto_sha256h);
    SUBSTITUTE(crypto_sha256h2);
    SUBSTITUTE(crypto_sha256su0);
    SUBSTITUTE(crypto_sha256su1);
}
