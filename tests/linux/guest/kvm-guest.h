/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What kvm-monitor and its guest agree on. */
#ifndef KVM_GUEST_H
#define KVM_GUEST_H

/* The guest's MMU is off. No host code lies here, so a leak is plain to see. */
#define GUEST_BASE 0x5a5a0000
#define GUEST_SIZE 0x10000

/* The guest reports a probe by storing to these three ports in turn. */
#define PORT_BASE 0x10000000
#define PORT_VALUE 0
#define PORT_ESR 8      /* 0 if there was no exception */
#define PORT_NAME 16    /* the address of a string */
#define PORT_DONE 24

#endif
