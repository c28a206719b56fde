# SPDX-License-Identifier: GPL-2.0-or-later
# The exact PMU, and the rules that hold without it too.

pmu_routines = {
  'faults': files('fault-sites.S'),
  'kinds': files('kind-workloads.S'),
  'progress': files('exclusives.S'),
  'v3p9': files('thresholds.c', 'user-access.c', 'v3p9-workloads.S'),
}
foreach name : ['architecture', 'counting', 'disturbances', 'events', 'faults',
                'identity', 'kinds', 'overflow', 'predictor', 'progress',
                'registers', 'selected', 'v3p9']
  baremetal_programs += {
    'pmu-' + name: files(name + '.c', 'loops.S') + pmu_routines.get(name, []),
  }
  baremetal_libraries += {'pmu-' + name: trace_library}
endforeach

exact = 'max,pmu-exact=on'
newest = 'max,brbe=on,pmu-version=v3p9,pmu-num-counters=31'

baremetal_tests += [
  {'program': 'pmu-architecture', 'levels': ['el3'],
   'cpu': exact + ',x-rme=on'},
  {'program': 'pmu-architecture', 'name': 'pmu-architecture-inexact',
   'levels': ['el3'], 'modes': ['plain', 'icount'], 'cpu': 'max,x-rme=on'},
  {'program': 'pmu-counting', 'levels': ['el1', 'el2'], 'modes': every_mode,
   'cpu': exact},
  {'program': 'pmu-disturbances', 'modes': every_mode, 'cpu': exact},
  {'program': 'pmu-faults', 'modes': every_mode, 'cpu': exact},
  {'program': 'pmu-progress', 'modes': every_mode, 'cpu': exact},
  {'program': 'pmu-events', 'levels': ['el1', 'el3'], 'modes': every_mode,
   'cpu': exact},
  {'program': 'pmu-events', 'name': 'pmu-events-realm', 'levels': ['el3'],
   'cpu': exact + ',x-rme=on'},
  {'program': 'brbe-exceptions', 'name': 'pmu-exceptions', 'levels': ['el3'],
   'cpu': exact, 'args': ['-append', 'no-brbe']},
  {'program': 'pmu-kinds', 'levels': ['el2'], 'modes': ['plain', 'icount'],
   'cpu': exact},
  {'program': 'pmu-kinds', 'name': 'pmu-kinds-late', 'levels': ['el2'],
   'cpu': exact + ',profile-sync=late', 'args': ['-append', 'late']},
  {'program': 'pmu-overflow', 'levels': ['el2'], 'modes': every_mode,
   'cpu': exact},
  {'program': 'pmu-overflow', 'levels': ['el1', 'el3'], 'cpu': exact},
  # A second CPU, even one that is off, changes how atomics are translated.
  {'program': 'pmu-events', 'name': 'pmu-events-smp', 'cpu': exact,
   'args': ['-smp', '2']},
  {'program': 'pmu-overflow', 'name': 'pmu-overflow-smp', 'cpu': exact,
   'args': ['-smp', '2']},
  {'program': 'pmu-events', 'modes': ['debug'], 'cpu': exact},
  {'program': 'pmu-events', 'name': 'pmu-events-long-blocks', 'modes': ['debug'],
   'cpu': exact + ',x-hot-runs=0'},
  {'program': 'pmu-overflow', 'name': 'pmu-overflow-long-blocks',
   'modes': ['icount', 'turns'], 'cpu': exact + ',x-hot-runs=0'},
  {'program': 'pmu-faults', 'modes': ['debug'], 'cpu': exact},
  {'program': 'pmu-progress', 'modes': ['debug'], 'cpu': exact},
  {'program': 'pmu-v3p9', 'levels': ['el1', 'el2', 'el3', 'el3-no-el2'],
   'cpu': newest},
  {'program': 'pmu-v3p9', 'levels': ['el3'], 'cpu': newest,
   'modes': ['one-insn', 'icount', 'debug']},
  {'program': 'pmu-v3p9', 'name': 'pmu-v3p9-late', 'levels': ['el3'],
   'cpu': newest + ',profile-sync=late'},
  {'program': 'pmu-predictor', 'modes': every_mode},
  {'program': 'pmu-predictor', 'name': 'pmu-predictor-dynamic',
   'cpu': 'max,brbe=on,branch-predictor=dynamic',
   'modes': ['plain', 'long-blocks'], 'args': ['-append', 'dynamic']},
]
