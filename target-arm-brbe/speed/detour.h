/*
 * Detours: calls that cost a long block nothing unless they are made
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_DETOUR_H
#define TARGET_ARM_BRBE_SPEED_DETOUR_H

/*
 * The helper may read TCG's globals, and unwind from @ra. It must not write a
 * global, and the TB may go on with an earlier load of any other field of @env.
 */
typedef void DetourHelper(CPUArchState *env, uint32_t argument, uintptr_t ra);

/*
 * Return a label, for a single brcond, that calls @helper and then goes on
 * after that brcond. Do not set the label. The TB must have stores_late.
 */
struct TCGLabel *gen_new_detour(DetourHelper *helper, uint32_t argument);

#endif
