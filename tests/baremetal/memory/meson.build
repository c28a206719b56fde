# SPDX-License-Identifier: GPL-2.0-or-later
# Tests of the memory model.

# QEMU's own cache simulator, which shares no code with ours
cache_plugin = shared_module(
  'cache', qemu_plugin_header,
  custom_target(output: 'cache.c',
                command: ['cp', '-p', meson.project_build_root() /
                          'qemu/src/contrib/plugins/cache.c', '@OUTPUT@'],
                depends: qemu_tree),
  c_args: ['-w', '-I' + meson.current_build_dir() / '..'],
  dependencies: glib)

shared = files('count.c', 'patterns.S')
baremetal_programs += {
  'memory': shared + files('main.c', 'counts.c', 'accesses.c', 'maintenance.c',
                           'overflow.c', 'branches.c', 'regimes.c'),
  'memory-samples': shared + files('samples.c', '../spe/profiler.c',
                                   '../spe/decode.c', '../spe/workloads.S',
                                   '../speed/second-cpu.c',
                                   '../speed/routines.S'),
  'memory-random': shared + files('random.c'),
}
foreach name : ['memory', 'memory-samples', 'memory-random']
  baremetal_libraries += {name: trace_library}
endforeach

model = 'max,memory-model=on,pmu-num-counters=31'
v1p4 = model + ',spe=on,spe-version=v1p4'
baremetal_tests += [
  {'program': 'memory', 'cpu': model + ',brbe=on,pmu-version=v3p9',
   'modes': every_mode + ['debug']},
  # With two CPUs, atomics go through helpers. The debug build asserts that the
  # memory model still finds their accesses.
  {'program': 'memory', 'name': 'memory-smp', 'args': ['-smp', '2'],
   'modes': ['plain', 'long-blocks', 'debug'],
   'cpu': model + ',brbe=on,pmu-version=v3p9'},
  {'program': 'memory', 'name': 'memory-warming-up', 'modes': ['plain', 'debug'],
   'cpu': model + ',brbe=on,pmu-version=v3p9,x-hot-runs=2'},
  {'program': 'memory', 'name': 'memory-regimes', 'cpu': model,
   'levels': ['el3']},
  {'program': 'memory-samples', 'cpu': v1p4, 'args': ['-smp', '2'],
   'modes': ['plain', 'long-blocks', 'debug']},
  {'program': 'memory-samples', 'name': 'memory-samples-v1p2',
   'cpu': model + ',spe=on', 'args': ['-smp', '2']},
  {'program': 'memory-samples', 'name': 'memory-traps', 'cpu': v1p4,
   'levels': ['el3']},
]
