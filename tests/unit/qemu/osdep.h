/* SPDX-License-Identifier: GPL-2.0-or-later */
/* As much of QEMU's header as isa/ and model/ need. */
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
