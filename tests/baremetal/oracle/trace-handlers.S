/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * handlers.S, with trace in place of dumps. After every few requests for a
 * dump, the highest EL ends a trace session, appends a SessionHeader and the
 * buffer to GUEST_TRACE, and starts the next Session in the table at
 * SESSIONS_BASE (trace-sessions.h).
 */
#define ON_DUMP turn_session
#include "handlers.S"

/* At DATA_BASE + STATE: the next Session, the dumps left, and the file */
#define STATE           0x1000
#define session         x10

.macro load register
    ldr     x0, [session], #8
    msr     \register, x0
.endm

.macro load_if_el2 register
    ldr     x0, [session], #8
    cbz     x12, 1f
    msr     \register, x0
1:
.endm

.macro save register
    mrs     x0, \register
    str     x0, [x4], #8
.endm

    .balign 4
turn_session:
    ldr     x9, =DATA_BASE + STATE
    ldp     session, x11, [x9]
    subs    x11, x11, #1
    str     x11, [x9, #8]
    b.gt    done
    mrs     x12, id_aa64pfr0_el1
    and     x12, x12, #PFR0_EL2
    add     x1, x9, #32
    cbnz    session, end_session
    open    trace_name, OPEN_WB
    str     x0, [x9, #16]
    msr     oslar_el1, xzr
    ldr     session, =SESSIONS_BASE
    b       start_session

end_session:
    msr     TRFCR_EL1, xzr
    cbz     x12, 1f
    msr     TRFCR_EL2, xzr
1:  isb
    hint    #18                     /* tsb csync */
    dsb     sy
    msr     TRCPRGCTLR, xzr
    isb
    add     x2, x9, #64
    mov     x4, x2
    .irp register, TRCIDR0, TRCIDR1, TRCIDR2, TRCIDR8, TRCDEVARCH, TRCCONFIGR
    save    \register
    .endr
    .irp register, TRBLIMITR_EL1, TRBPTR_EL1, TRBSR_EL1
    save    \register
    .endr
    sub     x4, x4, x2
    ldr     x11, [x9, #16]
    semihost SYS_WRITE, x11, x2, x4
    /* After a wrap, all of the buffer holds trace. */
    ldp     x3, x4, [x2, #48]
    ldr     x0, [x2, #64]
    and     x3, x3, #~0xfff
    tst     x0, #TRBSR_WRAP
    csel    x4, x3, x4, ne
    ldr     x2, =TRACE_BUFFER
    sub     x4, x4, x2
    semihost SYS_WRITE, x11, x2, x4
    msr     TRBLIMITR_EL1, xzr
    isb

start_session:
    ldr     x11, [session], #8
    .irp register, TRCCONFIGR, TRCRSR, TRCSYNCPR, TRCCCCTLR, TRCBBCTLR
    load    \register
    .endr
    .irp register, TRCVICTLR, TRCVIIECTLR, TRCVISSCTLR, trcrsctlr2, trcrsctlr3
    load    \register
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    load    trcacvr\n
    load    trcacatr\n
    .endr
    load    TRCCIDCVR0
    load    TRCCIDCCTLR0
    load_if_el2 TRCVMIDCVR0
    load_if_el2 TRCVMIDCCTLR0
    ldr     x0, =TRACE_BUFFER
    msr     TRBBASER_EL1, x0
    msr     TRBPTR_EL1, x0
    msr     TRBSR_EL1, xzr
    isb
    load    TRBLIMITR_EL1
    isb
    load    TRFCR_EL1
    load_if_el2 TRFCR_EL2
    stp     session, x11, [x9]
    mov     x0, #1
    msr     TRCPRGCTLR, x0
    isb
done:
    ret

trace_name:
    .ascii  GUEST_TRACE
trace_name_end:
    .byte   0
