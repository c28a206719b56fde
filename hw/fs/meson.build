# SPDX-License-Identifier: GPL-2.0-or-later
# Read by QEMU's build, where this directory is hw/virtio/brbe.

if host_os == 'linux'
  system_ss.add(when: ['CONFIG_VIRTIO_PCI', 'CONFIG_VIRTIO_SERIAL'],
                if_true: files('attributes.c', 'calendar.c', 'device.c',
                               'files.c', 'ledger.c', 'listings.c', 'locks.c',
                               'names.c', 'nodes.c', 'pci.c', 'perf-pace.c',
                               'relay.c', 'relayed.c', 'request.c', 'server.c',
                               'sync.c', 'waiters.c'))
endif
