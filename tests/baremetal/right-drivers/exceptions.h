/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the drivers' exception vectors leave, for C and assembly */
#ifndef RIGHT_DRIVERS_EXCEPTIONS_H
#define RIGHT_DRIVERS_EXCEPTIONS_H

/* In x21, where an exception from a lower level leaves its class */
#define ARRIVED_BY_IRQ 0x100

#endif
