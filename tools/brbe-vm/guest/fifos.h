/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef BRBE_VM_FIFOS_H
#define BRBE_VM_FIFOS_H

/* Where to tell the user that perf is waiting for stdin. */
void fifos_set_stderr(int fd);

#endif
