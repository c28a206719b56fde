/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest of kvm-jobs.c. kvm-guest.h says what the guest does. */

#define SMCCC_VERSION 0x80000000
#define PORT 0x10000000

    .section .rodata
    .balign 4
    .global guest_start, guest_end
guest_start:
1:  mov     x5, x4
2:  mov     x0, #SMCCC_VERSION
    hvc     #0
    subs    x5, x5, #1
    b.ne    2b
    mov     x1, #PORT
    str     w0, [x1]
    b       1b
guest_end:

    .section .note.GNU-stack, "", %progbits
