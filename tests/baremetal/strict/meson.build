# SPDX-License-Identifier: GPL-2.0-or-later
# Tests of profile-check, profile-sync, profile-unknown and pmu-skid.

baremetal_programs += {'skid': files('skid.c')}
baremetal_tests += [
  {'program': 'skid', 'cpu': 'max,brbe=on,pmu-skid=20',
   'modes': every_mode + ['debug']},
]

baremetal_programs += {'polling': files('polling.c')}
foreach sync : ['late', 'random']
  baremetal_tests += [
    {'program': 'polling', 'name': 'polling-' + sync,
     'cpu': 'max,brbe=on,spe=on,pmu-version=v3p9,profile-sync=' + sync},
  ]
endforeach

reset_values = custom_target(
  'reset-values',
  input: baremetal_compile.process('reset-values.c', 'reset-entry.S'),
  output: 'reset-values.elf',
  command: [baremetal_link, '-Wl,-e,reset_entry'],
  build_by_default: true)
test('strict-reset-values', find_program('reset-values.sh'), args: reset_values,
     env: qemu_env, depends: qemu, protocol: 'tap', suite: 'baremetal',
     timeout: 300)

strict_drivers = []
foreach name, faulty : {'faulty': 1, 'mended': 0}
  strict_drivers += custom_target(
    'strict-' + name,
    input: baremetal_compile.process('main.c', 'brbe.c', 'pmu.c', 'spe.c',
                                     'trace.c',
                                     extra_args: f'-DFAULTY=@faulty@'),
    output: name + '.elf',
    command: baremetal_link,
    build_by_default: true)
endforeach

# Name: [script, how many seeds, suites]
foreach name, entry : {
  'drivers': ['drivers.sh', ['1'], ['baremetal']],
  'drivers-many-seeds': ['drivers.sh', ['32'], ['baremetal', 'full']],
  'repeats': ['repeats.sh', [], ['baremetal']],
}
  test('strict-' + name, find_program(entry[0]),
       args: [strict_drivers, entry[1]], env: qemu_env, depends: qemu,
       protocol: 'tap', suite: entry[2], timeout: 900)
endforeach
