/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The stream of random bytes that follows from the seed.
 *
 * QEMU's generator is not migrated, so RNDR and MTE's tags would depend on
 * whether the guest was restored. This stream is part of the machine's state.
 */
#include "qemu/osdep.h"
#include "accel/tcg/internal-common.h"
#include "exec/tb-flush.h"
#include "hw/core/cpu.h"
#include "migration/vmstate.h"
#include "qapi/qapi-commands-brbe.h"
#include "qemu/bswap.h"
#include "qemu/guest-random.h"
#include "order.h"
#include "seed.h"

/* Each block of the stream is the SHA-256 of this structure. */
typedef struct {
    uint8_t key[sizeof_field(TurnsSeed, key)];
    uint64_t blocks;
} Stream;

static Stream stream;

static void draw_bytes(void *to, size_t length)
{
    while (length) {
        g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
        uint8_t block[32];
        gsize size = sizeof(block);

        g_checksum_update(hash, (const guchar *)&stream, sizeof(stream));
        g_checksum_get_digest(hash, block, &size);
        stream.blocks++;
        size = MIN(size, length);
        to = mempcpy(to, block, size);
        length -= size;
    }
}

static uint64_t draw_word(void)
{
    uint8_t bytes[8];

    draw_bytes(bytes, sizeof(bytes));
    return ldq_le_p(bytes);
}

void turns_seed_this_thread(void)
{
    qemu_guest_random_thread_source = draw_bytes;
}

void turns_seed(const TurnsSeed *seed)
{
    CPUState *cpu;

    memcpy(stream.key, seed->key, sizeof(stream.key));
    stream.blocks = 0;
    turns_order_seed(draw_word(), seed->seeks_races);
    qmp_x_profile_seed(draw_word(), NULL);
    /* A guest can tell which stale entries a TLB holds, and so its size. */
    CPU_FOREACH(cpu) {
        tlb_destroy(cpu);
        tlb_init(cpu);
        tcg_flush_jmp_cache(cpu);
    }
}

static const VMStateDescription vmstate_stream = {
    .name = "brbe-turns/random",
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_BUFFER(key, Stream),
        VMSTATE_UINT64(blocks, Stream),
        VMSTATE_END_OF_LIST()
    },
};

void turns_seed_init(void)
{
    qemu_guest_getrandom_nofail(stream.key, sizeof(stream.key));
    turns_order_init(draw_word());
    vmstate_register(NULL, 0, &vmstate_stream, &stream);
}
