# SPDX-License-Identifier: GPL-2.0-or-later
# Instruction trace. ../oracle has OpenCSD decode random programs.

tracer = files('tracer.c', 'workloads.S',
               '../../../tools/brbe-vm/selftest/trace-packets.c')
baremetal_programs += {
  'ete': tracer + files('main.c', 'buffer.c', 'context.c', 'resources.c'),
}
baremetal_tests += [
  {'program': 'ete', 'cpu': 'max,ete=on',
   'levels': ['el1', 'el2', 'el3', 'el3-no-el2']},
  {'program': 'ete', 'cpu': 'max,ete=on', 'levels': ['el2'],
   'modes': ['one-insn', 'turns', 'long-blocks', 'debug']},
  {'program': 'ete', 'name': 'ete-realm', 'cpu': 'max,ete=on,x-rme=on',
   'levels': ['el3'], 'args': ['-append', 'realm']},
]

marathon = custom_target('ete-marathon',
                         input: baremetal_compile.process(tracer, 'marathon.c'),
                         output: 'marathon.elf',
                         command: baremetal_link,
                         build_by_default: true)
test('ete-migration', find_program('migration.sh'), args: marathon,
     env: qemu_env, depends: qemu, protocol: 'tap', suite: 'baremetal',
     timeout: 300)

aarch32_code = custom_target('aarch32-code.o', input: 'aarch32-code.s',
                             output: 'aarch32-code.o',
                             command: [find_program('embed-aarch32'), '@INPUT@',
                                       '@OUTPUT@'])
aarch32_guest = custom_target(
  'ete-aarch32',
  input: [baremetal_compile.process(tracer, 'aarch32.c'), aarch32_code],
  output: 'aarch32.elf',
  command: baremetal_link)
test('ete-aarch32',
     executable('aarch32-test', 'aarch32-test.c', dependencies: trace_decoder),
     args: [files('../run-guest'), aarch32_guest], env: qemu_env, depends: qemu,
     protocol: 'tap', suite: 'baremetal', timeout: 180)
