# SPDX-License-Identifier: GPL-2.0-or-later
# Read by QEMU's build, where this directory is accel/tcg/brbe.

system_ss.add(files('accel.c', 'clock.c', 'input.c', 'order.c', 'run.c',
                    'seed.c', 'thread.c'))
system_ss.add(when: 'CONFIG_VIRTIO_SERIAL', if_true: files('channel.c'))
