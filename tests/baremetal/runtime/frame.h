/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Constants that the runtime's C and assembly share. */
#ifndef FRAME_H
#define FRAME_H

#define STACK_SIZE  0x10000
#define FRAME_SIZE  304
/* Immediate of the SVC, HVC or SMC that ends run_at(). */
#define CALL_LEAVE  0xffff

#endif
