# SPDX-License-Identifier: GPL-2.0-or-later
# Tests of BRBE, which compare the buffer with the exact records expected.

foreach name, sources : {
  'brbe-branches': files('branches.c'),
  'brbe-cycles': files('cycles.c', 'control-traces.S'),
  'brbe-exceptions': files('exceptions.c', 'exception-traces.S'),
  'brbe-firmware': files('firmware.c', 'firmware-calls.S'),
  'brbe-freeze': files('freeze.c'),
  'brbe-injection': files('injection.c'),
  'brbe-regions': files('regions.c'),
}
  baremetal_programs += {name: sources}
  baremetal_libraries += {name: trace_library}
endforeach

with_realm = 'max,brbe=on,x-rme=on'
inexact = 'max,brbe=on,pmu-exact=off'

baremetal_tests += [
  {'program': 'brbe-branches', 'levels': ['el1', 'el3'], 'modes': every_mode},
  {'program': 'brbe-cycles', 'levels': ['el1', 'el2'], 'modes': every_mode},
  {'program': 'brbe-cycles', 'name': 'brbe-cycles-inexact', 'cpu': inexact,
   'args': ['-append', 'inexact']},
  {'program': 'brbe-cycles', 'name': 'brbe-cycles-long',
   'args': ['-append', 'long'], 'suite': ['baremetal', 'full']},
  {'program': 'brbe-exceptions', 'levels': ['el1', 'el3'], 'modes': every_mode,
   'cpu': with_realm},
  {'program': 'brbe-exceptions', 'levels': ['el2'],
   'modes': ['plain', 'debug']},
  {'program': 'brbe-firmware', 'levels': ['el1', 'el2'], 'modes': every_mode,
   'args': ['-smp', '2']},
  {'program': 'brbe-firmware', 'levels': ['el3', 'el3-no-el2'], 'image': true,
   'args': ['-smp', '2', '-append', 'below-el3']},
  {'program': 'brbe-freeze', 'levels': ['el1', 'el2', 'el3'],
   'modes': every_mode},
  {'program': 'brbe-freeze', 'name': 'brbe-freeze-inexact', 'levels': ['el2'],
   'cpu': inexact, 'args': ['-append', 'inexact']},
  {'program': 'brbe-freeze', 'levels': ['el2'], 'modes': ['debug']},
  {'program': 'brbe-injection', 'levels': ['el1', 'el3'], 'modes': every_mode},
  {'program': 'brbe-regions', 'levels': ['el1', 'el2'], 'modes': every_mode},
  {'program': 'brbe-regions', 'levels': ['el3-no-el2']},
  {'program': 'brbe-regions', 'levels': ['el3'], 'modes': every_mode,
   'cpu': with_realm, 'args': ['-append', 'realm']},
  {'program': 'brbe-regions', 'name': 'brbe-regions-no-v1p1', 'levels': ['el3'],
   'cpu': 'max,brbe=on,brbe-v1p1=off', 'args': ['-append', 'no-v1p1']},
]

foreach records : ['8', '16', '32']
  cpu = 'max,brbe=on,brbe-records=' + records
  baremetal_tests += [
    {'program': 'brbe-branches', 'name': 'brbe-ring-' + records,
     'modes': every_mode, 'cpu': cpu,
     'args': ['-append', 'records=' + records]},
    {'program': 'brbe-injection', 'name': 'brbe-injection-' + records,
     'cpu': cpu},
  ]
endforeach

# The other features change the generated code, but must not change a record.
baremetal_tests += [
  {'program': 'brbe-exceptions', 'name': 'brbe-exceptions-with-spe',
   'levels': ['el3'], 'cpu': 'max,brbe=on,spe=on'},
  {'program': 'brbe-branches', 'name': 'brbe-branches-unknown-ones',
   'levels': ['el2'], 'cpu': 'max,brbe=on,profile-unknown=ones'},
]
