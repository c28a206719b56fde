# SPDX-License-Identifier: GPL-2.0-or-later
# Read by QEMU's build, where this directory is accel/tcg/brbe.

system_ss.add(files('accel.c', 'checkpoints.c', 'clock.c', 'debug.c', 'input.c',
                    'journal.c', 'network.c', 'order.c', 'origins.c', 'run.c',
                    'seed.c', 'thread.c'))
if host_os == 'linux'
  system_ss.add(when: ['CONFIG_VIRTIO_PCI', 'CONFIG_VIRTIO_SERIAL'],
                if_true: files('channel.c', 'disk.c', 'replies.c'))
endif
