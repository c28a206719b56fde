/*
 * Where each byte of a permutation's result comes from
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "shuffles.h"

Shuffles shuffles;

/* Let lane @to of the vectors at @result come from @lane of vector @source. */
static void move(Shuffle *result, int to, int source, int lane, int esz)
{
    for (int i = 0; i < 1 << esz; i++) {
        int byte = (to << esz) + i;

        result[byte / 16].from[byte % 16] = 16 * source + (lane << esz) + i;
    }
}

static void init_permutations(int q, int esz, int part)
{
    int lanes = 8 << q >> esz;

    for (int i = 0; i < lanes; i++) {
        int unzipped = 2 * i + part;

        move(&shuffles.uzp[q][esz][part], i, unzipped / lanes, unzipped % lanes,
             esz);
        move(&shuffles.trn[q][esz][part], i, i & 1, (i & ~1) + part, esz);
        move(&shuffles.zip[q][esz][part], i, i & 1, (part * lanes + i) / 2,
             esz);
    }
}

static void init_structures(int q, int esz, int registers)
{
    Shuffle *load = shuffles.load[q][esz][registers - 2];
    Shuffle *store = shuffles.store[q][esz][registers - 2];

    for (int i = 0; i < (8 << q >> esz) * registers; i++) {
        move(&load[i % registers], i / registers, 0, i, esz);
        move(store, i, i % registers, i / registers, esz);
    }
}

void shuffles_init(void)
{
    memset(&shuffles, 0xff, sizeof(shuffles));
    for (int q = 0; q < 2; q++) {
        int bytes = 8 << q;

        for (int esz = 0; esz < 4; esz++) {
            init_permutations(q, esz, 0);
            init_permutations(q, esz, 1);
            for (int registers = 2; registers <= 4; registers++) {
                init_structures(q, esz, registers);
            }
        }
        for (int first = 0; first < bytes; first++) {
            for (int i = 0; i < bytes; i++) {
                move(&shuffles.ext[q][first], i, (first + i) / bytes,
                     (first + i) % bytes, 0);
            }
        }
    }
}
