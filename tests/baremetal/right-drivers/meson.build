# SPDX-License-Identifier: GPL-2.0-or-later
# Generated drivers that follow Arm's text, as a judge of the strict machine.

right_drivers = custom_target(
  'right-drivers',
  input: baremetal_compile.process(
    'main.c', 'driver.c', 'program.c', 'workload.c', 'counters.c', 'pmu.c',
    'brbe.c', 'spe.c', 'exceptions.S', '../spe/decode.c'),
  output: 'right-drivers.elf',
  command: baremetal_link,
  build_by_default: true)

test('right-drivers', find_program('machines.sh'),
     args: [right_drivers, '12', '2'],
     env: qemu_env, depends: qemu, protocol: 'tap', suite: 'baremetal',
     timeout: 300)

test('right-drivers-long', find_program('machines.sh'),
     args: [right_drivers, '300', '7'],
     env: qemu_env, depends: qemu, protocol: 'tap',
     suite: ['baremetal', 'full'], timeout: 3600)

test('right-drivers-omissions', find_program('omissions.sh'),
     args: right_drivers,
     env: qemu_env, depends: qemu, protocol: 'tap', suite: 'baremetal',
     timeout: 300)
