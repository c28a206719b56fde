# SPDX-License-Identifier: GPL-2.0-or-later
# The numbers of host instructions that TCG generates for typical blocks.

host_code_elf = custom_target(
  'blocks.elf',
  input: baremetal_compile.process('main.c', 'blocks.S'),
  output: 'blocks.elf',
  command: baremetal_link,
  build_by_default: true)

host_code_compare = find_program('compare')

test('host-code', host_code_compare,
     args: host_code_elf.full_path(),
     env: qemu_env, depends: [qemu, host_code_elf],
     suite: ['host-code', 'quick'], protocol: 'tap', timeout: 60)

run_target('update-host-code',
           command: [host_code_compare, host_code_elf.full_path(), '--update'],
           env: qemu_env, depends: [qemu, host_code_elf])
