/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces of instructions other than branches. */
#include "annotate.inc"

#define UART_FLAGS 0x18
#define UART_CLEAR 0x44
#define CAS (LOADS | STORES | LSE | COMPARES)

    .arch_extension memtag
    .text
trace memory_accesses
    load    ldr x5, [x0]
    load    ldrsb w5, [x0, x3]
    load    ldp x6, x7, [x0]
    load    ldnp x6, x7, [x0]
1:  load    ldr x5, 1b
    store   str x5, [x0]
    store   strh w5, [x0, #2]
    store   stp x6, x7, [sp, #-16]!
    load    ldp x6, x7, [sp], #16
    op      add x8, x0, #4092                   // across two pages
    load    ldr x5, [x8]
    store   str x5, [x8]
    load    ldtr x5, [x0]
    store   sttr x5, [x0]
    load    ldraa x5, [x0]
    does    (LOADS | ACQUIRES), ldar x5, [x0]
    does    (LOADS | ACQUIRES), ldlarb w5, [x0]
    does    (LOADS | ACQUIRES), ldapr x5, [x0]
    does    (LOADS | ACQUIRES), ldapur x5, [x0, #8]
    does    (LOADS | ACQUIRES), ldapursh w5, [x0, #8]
    does    (STORES | RELEASES), stlr x5, [x0]
    does    (STORES | RELEASES), stllrh w5, [x0]
    does    (STORES | RELEASES), stlur x5, [x0, #8]
    does    (LOADS | EXCLUSIVE), ldxr x5, [x0]
    does    (STORES | EXCLUSIVE), stxr w9, x5, [x0]
    does    (LOADS | EXCLUSIVE | ACQUIRES), ldaxrb w5, [x0]
    does    (STORES | EXCLUSIVE), stxrb w9, w5, [x0]
    does    (LOADS | EXCLUSIVE | ACQUIRES), ldaxp x6, x7, [x0]
    does    (STORES | EXCLUSIVE | RELEASES), stlxp w9, x6, x7, [x0]
    op      clrex
    op      add x8, x0, #64
    does    (SKIPS_STORE | EXCLUSIVE), stxr w9, x5, [x8]
    does    (SKIPS_STORE | EXCLUSIVE), stlxp wzr, x6, x7, [x8]
    does    CAS, cas x5, x6, [x0]
    does    (CAS | ACQUIRES), casa x1, x6, [x0] // the comparison fails
    does    (CAS | RELEASES), caslb w5, w6, [x0]
    does    CAS, casp x6, x7, x8, x9, [x0]
    does    (CAS | ACQUIRES | RELEASES), caspal w6, w7, w8, w9, [x0]
    atomic  swp x5, x6, [x0]
    atomic  swpa x5, xzr, [x0]                  // XZR acquires nothing
    atomic  ldadd xzr, x6, [x0]
    does    (LOADS | STORES | LSE | ACQUIRES), ldumaxah wzr, w6, [x0]
    does    (STORES | LSE), stset xzr, [x0]     // these return no value
    does    (STORES | LSE | RELEASES), steorl xzr, [x0]
    does    (STORES | LSE), ldadda xzr, xzr, [x0]
    does    (STORES | LSE | COMPARES), cas xzr, x6, [x0]
    op      add x8, x0, #1
    atomic  ldadd xzr, x6, [x8]                 // stops all other CPUs
    op      prfm pldl1keep, [x0]
    op      prfum pstl1keep, [x1, #1]
    store   dc zva, x0
    store   dc gva, x0
    store   dc gzva, x0
    store   stg x0, [x0]
    load    ldg x5, [x0]
    op      dc civac, x0
    load    ldr q0, [x0]
    load    ldp q0, q1, [x0]
    store   str d0, [x0]
    load    ld1 {v0.16b, v1.16b, v2.16b, v3.16b}, [x0]
    load    ld1r {v0.4s}, [x0]
    store   st4 {v0.4s, v1.4s, v2.4s, v3.4s}, [x0]
    store   st1 {v0.b}[3], [x0]
    op      ptrue p0.d
    op      index z1.d, #0, #8
    load    ld1d z0.d, p0/z, [x0]
    load    ld1d z0.d, p0/z, [x0, z1.d]
    load    ld1rd z0.d, p0/z, [x0]
    load    ldff1d z0.d, p0/z, [x0, xzr, lsl 3]
    load    ldr z0, [x0]
    store   st1d z0.d, p0, [x0]
    store   st1d z0.d, p0, [x0, z1.d]
    store   str p0, [x0]
    op      prfd pldl1keep, p0, [x0]
    op      pfalse p1.b                         // they count, though empty
    load    ld1d z0.d, p1/z, [x0]
    store   st1d z0.d, p1, [x0]
    op      mov x8, x0
    op      mov x9, #6000
    store   setp [x8]!, x9!, xzr
    store   setm [x8]!, x9!, xzr
    store   sete [x8]!, x9!, xzr
    op      mov x7, x0
    op      mov x9, #100
    copy    cpyp [x8]!, [x7]!, x9!
    copy    cpym [x8]!, [x7]!, x9!
    copy    cpye [x8]!, [x7]!, x9!
    end_with_brk

/* With -icount, QEMU abandons a block at a device and translates it anew. */
trace device_accesses
    op      nop
    load    ldr w5, [x2, #UART_FLAGS]
    op      nop
    load    ldr x5, [x0]
    store   str wzr, [x2, #UART_CLEAR]
    load    ldr w5, [x2, #UART_FLAGS]
    op      nop
    hop
    load    ldr w5, [x2, #UART_FLAGS]
    end_with_brk

trace hints
    op      yield
    op      sevl
    op      wfe
    op      wfit xzr                            // the deadline has passed
    op      wfet xzr
    op      mrs x5, cntvct_el0
    op      mrs x5, pmccntr_el0
    op      mrs x5, pmevcntr0_el0
    op      mrs x5, pmovsset_el0
    op      msr pmselr_el0, xzr
    op      msr tpidr_el0, x5
    op      msr fpcr, xzr
    op      ic ivau, x0
    does    IS_DMB, dmb ish
    does    IS_DMB, dmb oshld
    does    IS_DSB, dsb nshst
    does    IS_DSB, dsb ishnxs
    does    IS_DSB, ssbb
    does    IS_DSB, pssbb
    does    IS_CSDB, csdb
    does    IS_ISB, isb #0
    op      esb
    op      psb csync
    hop
    end_with_brk

/* Writes the instruction at "from" to "to". x3 is a writable alias's offset. */
.macro patch to, from
    load    ldr w6, \from
    op      adr x5, \to
    store   str w6, [x5, x3]
    op      dc cvau, x5
    does    IS_DSB, dsb ish
    op      ic ivau, x5
    does    IS_DSB, dsb ish
    does    IS_ISB, isb
.endm

    .balign 256
trace self_modifying
    patch   5f, 6f
    step    JUMP(TYPE_CALL), bl 5f
    note    5f, (RETIRES | LOADS)
    note    (5f + 4), JUMP(TYPE_RETURN)
    patch   5f, 7f
    step    JUMP(TYPE_CALL), bl 5f
    note    5f, JUMP(TYPE_RETURN)
    patch   4f, 6f                              // in the running block's page
4:  load    udf #0
    op      adr x5, 1f                          // and in that very block
    load    ldr w6, [x5]
    store   str w6, [x5, x3]
1:  op      nop
    end_with_brk
5:  udf     #0
    ret
6:  ldr     x7, [x0]
7:  ret

/* 400 instructions and a branch in one translation block, and then more. */
    .balign 4096
trace long_block
    .rept   50
    op      add x5, x5, #1
    load    ldr x6, [x0]
    op      nop
    store   str x6, [x0, #8]
    op      eor x7, x5, x6
    op      nop
    atomic  swp x5, x6, [x0]
    op      nop
    .endr
    over    FORWARD_TAKEN, cbnz x0, 1f
    op      nop
    hop
    end_with_brk

/* Sleeps for x3 ticks. The timer's interrupt must be enabled, and masked. */
trace wait_for_timer
    op      mov x5, #1
    op      msr cntv_tval_el0, x3
    op      msr cntv_ctl_el0, x5
    op      wfi
    op      msr cntv_ctl_el0, xzr
    hop
    end_with_brk
