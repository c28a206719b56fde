# SPDX-License-Identifier: GPL-2.0-or-later
# Seeded random A64 programs, on our QEMU and on stock QEMU.

random_code_elf = custom_target(
  'random-code.elf',
  input: baremetal_compile.process(
    'main.c', 'run.c', 'space.c', 'profiling.c', 'enter.S', 'values.c',
    'emit.c', 'flow.c', 'integer.c', 'memory.c', 'vector.c', 'system.c'),
  output: 'random-code.elf',
  command: baremetal_link,
  build_by_default: true)

random_code_compare = find_program('compare')

test('random-code', random_code_compare,
     args: [random_code_elf.full_path(), '10'],
     env: qemu_env + stock_env, depends: [qemu, qemu_stock, random_code_elf],
     suite: 'random-code', protocol: 'tap', timeout: 300)

test('random-code-long', random_code_compare,
     args: [random_code_elf.full_path(), '200'],
     env: qemu_env + stock_env, depends: [qemu, qemu_stock, random_code_elf],
     suite: ['random-code', 'full'], protocol: 'tap', timeout: 3600)
