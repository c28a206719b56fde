# SPDX-License-Identifier: GPL-2.0-or-later
# What the host's vector unit computes must be what stock QEMU computes.

baremetal_programs += {'host-vectors': files('vectors.c', 'registers.S')}
