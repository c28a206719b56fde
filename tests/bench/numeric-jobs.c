/*
 * Workloads of floating point and vectors
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include "linux-jobs.h"

#define BODIES 16
#define ORDER 64
#define BYTES 16384

/*
 * Defines NAME(), which runs NAME_loops() as the compiler vectorises them: for
 * SVE if the CPU has SVE, and else for Advanced SIMD, as a library would.
 */
#define VECTORISED(name)                                                   \
    static __attribute__((noipa, optimize("O3"), target("+sve")))          \
    void name##_sve(void)                                                  \
    {                                                                      \
        name##_loops();                                                    \
    }                                                                      \
    static __attribute__((noipa, optimize("O3"))) void name##_simd(void)   \
    {                                                                      \
        name##_loops();                                                    \
    }                                                                      \
    static void name(void)                                                 \
    {                                                                      \
        (getauxval(AT_HWCAP) & HWCAP_SVE ? name##_sve : name##_simd)();    \
    }

typedef struct Body {
    double position[3], velocity[3];
} Body;

static void attract(Body *a, Body *b, double step)
{
    /* The square starts above 0 to soften close encounters. */
    double apart[3], square = 0.01, pull;

    for (int axis = 0; axis < 3; axis++) {
        apart[axis] = b->position[axis] - a->position[axis];
        square += apart[axis] * apart[axis];
    }
    pull = step / (square * sqrt(square));
    for (int axis = 0; axis < 3; axis++) {
        a->velocity[axis] += apart[axis] * pull;
        b->velocity[axis] -= apart[axis] * pull;
    }
}

/* The bodies start at rest, so their momentum must stay 0. */
bool run_nbody(void)
{
    const double step = 0.001;
    Body bodies[BODIES];
    double momentum = 0;

    for (int i = 0; i < BODIES; i++) {
        bodies[i] = (Body){ .position = { sin(i), cos(3 * i), i / 7.0 } };
    }
    for (int round = 0; round < 14000; round++) {
        for (int i = 0; i < BODIES; i++) {
            for (int j = i + 1; j < BODIES; j++) {
                attract(&bodies[i], &bodies[j], step);
            }
            for (int axis = 0; axis < 3; axis++) {
                bodies[i].position[axis] += bodies[i].velocity[axis] * step;
            }
        }
    }
    for (int i = 0; i < BODIES; i++) {
        momentum += bodies[i].velocity[0];
    }
    return bodies[0].velocity[0] != 0 && fabs(momentum) < 0.000001;
}

static float left[ORDER][ORDER], right[ORDER][ORDER], product[ORDER][ORDER];

static inline __attribute__((always_inline)) void add_product_loops(void)
{
    for (int i = 0; i < ORDER; i++) {
        for (int k = 0; k < ORDER; k++) {
            for (int j = 0; j < ORDER; j++) {
                product[i][j] += left[i][k] * right[k][j];
            }
        }
    }
}
VECTORISED(add_product)

bool run_sve_matrix(void)
{
    const int rounds = 120, last = ORDER - 1;
    double expected = 0;

    for (int i = 0; i < ORDER; i++) {
        for (int j = 0; j < ORDER; j++) {
            left[i][j] = right[j][i] = 1.0f / (i + j + 1);
        }
    }
    for (int round = 0; round < rounds; round++) {
        add_product();
    }
    for (int k = 0; k < ORDER; k++) {
        expected += (double)rounds * left[last][k] * right[k][last];
    }
    return fabs(product[last][last] / expected - 1) < 0.001;
}

static uint8_t text[BYTES], capitals[BYTES];
static unsigned distance;

static inline __attribute__((always_inline)) void capitalise_loops(void)
{
    for (int i = 0; i < BYTES; i++) {
        uint8_t byte = text[i];

        capitals[i] = byte >= 'a' && byte <= 'z' ? byte - ('a' - 'A') : byte;
    }
    for (int i = 0; i < BYTES; i++) {
        distance += abs(text[i] - capitals[i]);
    }
}
VECTORISED(capitalise)

bool run_sve_bytes(void)
{
    const unsigned rounds = 5000, letters = BYTES / 256 * 26;

    for (int i = 0; i < BYTES; i++) {
        text[i] = i * 37;
    }
    for (unsigned round = 0; round < rounds; round++) {
        capitalise();
    }
    return distance == rounds * letters * ('a' - 'A');
}
