# SPDX-License-Identifier: GPL-2.0-or-later
# Read by QEMU's build, where this directory is hw/arm/brbe.

arm_common_ss.add(when: 'CONFIG_ARM_VIRT',
                  if_true: files('buffers.c', 'idle.c', 'mixed.c'))
arm_common_ss.add(when: 'CONFIG_SBSA_REF', if_true: files('buffers.c'))
if host_os == 'linux'
  system_ss.add(when: 'CONFIG_ARM_VIRT', if_true: files('ram-image.c'))
endif
