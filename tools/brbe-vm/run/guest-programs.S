/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Embeds the guest's programs, so that they always match the launcher. */

    .section .rodata
    .globl guest_init, guest_init_end, guest_selftest, guest_selftest_end
guest_init:
    .incbin GUEST_INIT
guest_init_end:
guest_selftest:
    .incbin GUEST_SELFTEST
guest_selftest_end:

    .section .note.GNU-stack, "", %progbits
