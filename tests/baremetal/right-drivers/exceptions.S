/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An exception ends the profiled code, and the driver goes on at x20. */
#include "asm.h"
#include "exceptions.h"

.macro interrupt_vector base, offset
    .org    \base + \offset
    mov     x21, #ARRIVED_BY_IRQ
    br      x20
.endm

.macro driver_vectors el
    .balign 0x800
label driver_vectors_el\el
    /* The runtime reports a fault of the driver itself. */
    .org    driver_vectors_el\el + 0x200
    b       vectors_el\el + 0x200
    interrupt_vector driver_vectors_el\el, 0x280
    .org    driver_vectors_el\el + 0x400
    mrs     x21, esr_el\el
    lsr     x21, x21, #26
    br      x20
    interrupt_vector driver_vectors_el\el, 0x480
.endm

    .text
    driver_vectors 1
    driver_vectors 2
