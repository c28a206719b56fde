/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's init travels inside the launcher, so the two always match. */

    .section .rodata
    .globl guest_init, guest_init_end
guest_init:
    .incbin GUEST_INIT
guest_init_end:

    .section .note.GNU-stack, "", %progbits
