# SPDX-License-Identifier: GPL-2.0-or-later
# The Statistical Profiling Extension.

required = files('required.c', 'profiler.c', 'decode.c', 'workloads.S')
baremetal_programs += {
  'spe-required': required,
  'spe': files('main.c', 'profiler.c', 'decode.c', 'sampling.c', 'packets.c',
               'accesses.c', 'buffer.c', 'ownership.c', 'types.c',
               'workloads.S', 'access-workloads.S', 'type-workloads.S'),
}
baremetal_tests += [
  {'program': 'spe', 'cpu': 'max,spe=on,brbe=on',
   'levels': ['el1', 'el2', 'el3', 'el3-no-el2']},
  {'program': 'spe', 'cpu': 'max,spe=on,brbe=on', 'levels': ['el2'],
   'modes': ['one-insn', 'icount', 'long-blocks', 'debug']},
  {'program': 'spe', 'name': 'spe-realm', 'cpu': 'max,spe=on,x-rme=on',
   'levels': ['el3'], 'args': ['-append', 'realm']},
  {'program': 'spe', 'name': 'spe-v1p4', 'levels': ['el1', 'el3'],
   'cpu': 'max,spe=on,spe-version=v1p4,pmu-version=v3p7'},
  {'program': 'spe', 'name': 'spe-alone', 'cpu': 'max,spe=on'},
  {'program': 'spe-required', 'cpu': 'max,spe=on', 'levels': ['el1', 'el2']},
  {'program': 'spe-required', 'name': 'spe-required-memory', 'levels': ['el2'],
   'cpu': 'max,spe=on,spe-version=v1p4,memory-model=on'},
]

foreach name, sources : {
  'migrated-size': required,
  'seed': files('jitter.c', 'profiler.c', 'decode.c', 'workloads.S'),
  'tables': files('acpi-dump.c'),
}
  elf = custom_target('spe-' + name,
                      input: baremetal_compile.process(sources),
                      output: name + '.elf',
                      command: baremetal_link,
                      build_by_default: true)
  like_stock = name == 'tables'
  test('spe-' + name, find_program(name + '.sh'), args: elf,
       env: qemu_env + (like_stock ? stock_env : {}),
       depends: like_stock ? [qemu, qemu_stock] : qemu,
       protocol: 'tap', suite: 'baremetal', timeout: 180)
endforeach
