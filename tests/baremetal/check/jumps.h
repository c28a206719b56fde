/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The labels of jumps.S. */
#ifndef JUMPS_H
#define JUMPS_H

extern const char jump_page[], by_br[], by_blr[], by_ret[], by_b[], by_bl[],
                  by_cbnz[];

#endif
