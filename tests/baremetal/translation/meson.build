# SPDX-License-Identifier: GPL-2.0-or-later
# An oracle for translation: a guest that does the maintenance that the
# architecture requires must never notice a TLB or the jump cache.

shared = files('cpu.c', 'log.c', 'probe.c', 'scenario.c', 'stub.S', 'tables.c',
               'tlbi.c', 'turns.c', 'walk.c')
baremetal_programs += {
  'translation': shared + files('oracle.c', 'changes.c', 'draw-mapping.c',
                                'draw-scenario.c', 'maintain.c'),
  'translation-samples': shared + files('samples.c'),
}

# Little of this RAM is touched. With huge pages the host would back it all.
sparse_ram = ['-m', '4G', '-M', 'memory-backend=ram',
              '-object', 'memory-backend-memfd,id=ram,size=4G']
ours = 'max,x-rme=on,brbe=on'

baremetal_tests += [{'program': 'translation-samples', 'levels': ['el3'],
                     'args': [sparse_ram, '-smp', '2']}]

# Name, CPU, vCPUs, mode, and the scenarios of the short and of the long run
runs = [
  ['one-cpu', ours, 1, 'plain', 500, 30000],
  ['two-cpus', ours, 2, 'plain', 100, 6000],
  ['off', 'max,x-rme=on', 1, 'plain', 100, 6000],
  ['modelled', ours + ',memory-model=on', 1, 'icount', 100, 3000],
  ['modelled-two-cpus', ours + ',memory-model=on', 2, 'plain', 0, 1000],
  ['round-robin', ours, 2, 'icount', 0, 1000],
  ['one-cpu', ours, 1, 'debug', 100, 1000],
  ['two-cpus', ours, 2, 'turns', 100, 1000],
  ['two-cpus', ours, 2, 'long-blocks', 100, 3000],
  ['warming-up', ours + ',x-hot-runs=3', 1, 'plain', 100, 6000],
  ['modelled', ours + ',memory-model=on', 1, 'long-blocks', 100, 1000],
]
seed = 1
foreach run : runs
  cpus = run[2]
  foreach suffix, scenarios : {'': run[4], '-long': run[5]}
    if scenarios == 0
      continue
    endif
    baremetal_tests += [{
      'program': 'translation', 'name': 'translation-' + run[0] + suffix,
      'levels': ['el3'], 'cpu': run[1], 'modes': [run[3]],
      'args': [sparse_ram, '-smp', f'@cpus@', '-append',
               f'cpus=@cpus@ seed=@seed@ scenarios=@scenarios@'],
      'suite': ['baremetal', 'translation'] + (suffix == '' ? [] : ['full']),
      'timeout': suffix == '' ? 180 : 1800,
    }]
    seed += 1000000
  endforeach
endforeach
