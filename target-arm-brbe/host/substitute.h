/*
 * Substitutes for QEMU's helpers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOST_SUBSTITUTE_H
#define TARGET_ARM_BRBE_HOST_SUBSTITUTE_H

#include "cpu.h"
#include "target/arm/helper.h"
#include "target/arm/helper-a64.h"
#include "target/arm/helper-sve.h"

/*
 * Have generated code call host_NAME() for helper_NAME(). The compiler checks
 * that the types agree. Neither function may touch a TCG global or raise an
 * exception, so the call need not save the guest's registers.
 */
#define SUBSTITUTE(name) do {                                           \
    QEMU_BUILD_BUG_ON(!__builtin_types_compatible_p(                    \
        typeof(host_##name), typeof(helper_##name)));                   \
    helper_info_##name.func = host_##name;                              \
    helper_info_##name.flags |= TCG_CALL_NO_RWG;                        \
} while (0)

/* For a list of rows X(SHAPE, name, ...), where SHAPE() defines host_NAME() */
#define DEFINE_SUBSTITUTE(shape, ...) shape(__VA_ARGS__)
#define INSTALL_SUBSTITUTE(shape, name, ...) SUBSTITUTE(name);

/* The size of a lane, by the suffix of a helper's name */
#define ESZ_b MO_8
#define ESZ_h MO_16
#define ESZ_s MO_32
#define ESZ_d MO_64

/* Each installs one file's substitutes. Needs host_has_vectors(). */
void substitute_crc(void);
void substitute_sha(void);
void substitute_float_scalar(void);
void substitute_float_vector(void);
void substitute_integer(void);

#endif
