# SPDX-License-Identifier: GPL-2.0-or-later
# What is remembered, kept or skipped for speed must not show.

baremetal_programs += {
  'speed-entries': files('entries.c', 'routines.S'),
  'speed-hot-changes': files('hot-changes.c', 'hot-routines.S', 'routines.S'),
  'speed-lazy-flags': files('lazy-flags.c', 'flag-routines.S'),
  'speed-levels': files('levels.c'),
  'speed-many-pages': files('many-pages.c'),
  'speed-mappings': files('mappings.c', 'second-cpu.c', 'routines.S'),
  'speed-masks': files('masks.c', 'routines.S'),
  'speed-neighbours': files('neighbours.c', 'second-cpu.c', 'routines.S'),
  'speed-overflow-steps': files('overflow-steps.S'),
  'speed-overwrite-code': files('overwrite-code.c', 'overwrites.S'),
  'speed-quick-signatures': files('quick-signatures.c', 'signing-routines.S'),
  'speed-regimes': files('regimes.c'),
  'speed-shapes': files('shapes.S'),
  'speed-signatures': files('signatures.c', 'routines.S'),
  'speed-tally': files('tally.c', 'routines.S'),
}
baremetal_libraries += {'speed-tally': trace_library}

baremetal_tests += [
  {'program': 'speed-entries', 'modes': ['plain', 'debug']},
  {'program': 'speed-hot-changes',
   'modes': ['plain', 'icount', 'long-blocks', 'no-speed-ups', 'debug']},
  {'program': 'speed-lazy-flags',
   'modes': ['plain', 'long-blocks', 'no-speed-ups', 'debug']},
  {'program': 'speed-quick-signatures', 'cpu': 'max,brbe=on,pauth-quick=on',
   'modes': ['plain', 'long-blocks']},
  {'program': 'speed-levels', 'levels': ['el3'], 'modes': ['plain', 'debug']},
  {'program': 'speed-many-pages', 'modes': ['plain', 'long-blocks', 'debug']},
  {'program': 'speed-overwrite-code', 'modes': ['plain', 'debug']},
  {'program': 'speed-regimes', 'levels': ['el3']},
  {'program': 'speed-tally', 'modes': ['plain', 'icount', 'long-blocks']},
  {'program': 'speed-tally', 'modes': ['debug'],
   'args': ['-append', 'rounds=20000']},
  {'program': 'speed-mappings', 'levels': ['el1', 'el2'], 'alone': true,
   'args': ['-smp', '2']},
  {'program': 'speed-mappings', 'name': 'speed-mappings-off', 'alone': true,
   'cpu': 'max', 'args': ['-smp', '2', '-append', 'seed=2']},
  {'program': 'speed-mappings', 'name': 'speed-mappings-alone', 'alone': true,
   'cpu': 'max,speed-ups=on', 'args': ['-smp', '2', '-append', 'seed=4']},
  {'program': 'speed-mappings', 'modes': ['debug'], 'alone': true,
   'args': ['-smp', '2', '-append', 'seed=3 rounds=1000']},
  {'program': 'speed-neighbours', 'alone': true, 'args': ['-smp', '2']},
  {'program': 'speed-neighbours', 'modes': ['debug'], 'alone': true,
   'args': ['-smp', '2', '-append', 'seed=2 rounds=10000']},
]
