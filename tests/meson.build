# SPDX-License-Identifier: GPL-2.0-or-later
# Tests in the suite "full" need long builds and run only with --full.

test_env = {
  'BRBE_SOURCE': meson.project_source_root(),
  'BRBE_BUILD': meson.project_build_root(),
}

# A test is told only of the emulators that it runs, and lists the same ones in
# its "depends". lint/depends checks that the two agree.
qemu_env = test_env + {'QEMU': qemu.full_path()}
stock_env = {'QEMU_STOCK': qemu_stock.full_path()}
debug_env = {'QEMU_DEBUG': qemu_debug.full_path()}

# brbe-vm runs the emulator that lies beside it.
launcher = [brbe_vm, qemu]

subdir('lib')
subdir('lint')
subdir('unit')
subdir('baremetal')
subdir('monitor')
subdir('bench')
subdir('host-code')
subdir('random-code')
subdir('build')
subdir('system')
subdir('linux')
subdir('launcher')
subdir('mutation')
subdir('recipes')
