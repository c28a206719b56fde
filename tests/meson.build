# SPDX-License-Identifier: GPL-2.0-or-later
# Tests in the suite "full" need long builds and run only with --full.

test_env = {
  'BRBE_SOURCE': meson.project_source_root(),
  'BRBE_BUILD': meson.project_build_root(),
  'QEMU': qemu.full_path(),
  'QEMU_STOCK': qemu_stock.full_path(),
  'QEMU_DEBUG': qemu_debug.full_path(),
}

subdir('lint')
subdir('unit')
subdir('build')
subdir('baremetal')
subdir('monitor')
subdir('bench')
subdir('system')
subdir('launcher')
subdir('linux')
subdir('mutation')
subdir('recipes')
