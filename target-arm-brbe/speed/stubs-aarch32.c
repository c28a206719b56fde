/*
 * For qemu-system-arm, which lacks QEMU's pointer authentication
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "signature.h"

int pauth_plain_keys(CPUARMState *env)
{
    g_assert_not_reached();
}
