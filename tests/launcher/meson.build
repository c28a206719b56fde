# SPDX-License-Identifier: GPL-2.0-or-later
# Tests of brbe-vm and the tools beside it, and the programs that they run.

launcher_programs = [
  executable('share-model', 'programs/share-model.c', dependencies: glib),
  executable('file-agent', 'programs/file-agent.c', c_args: '-D_GNU_SOURCE'),
]
foreach name : ['file-agent', 'file-calls']
  launcher_programs += custom_target(
    output: 'guest-' + name,
    input: 'programs' / name + '.c',
    depend_files: 'programs/file-ops.h',
    command: [find_program('aarch64-linux-gnu-gcc'), '-static', '-O2', '-Wall',
              '-Werror', '-D_GNU_SOURCE', '-o', '@OUTPUT@', '@INPUT@'],
    build_by_default: true)
endforeach

history_hash = shared_module('history-hash', 'programs/history-hash.c',
                             qemu_plugin_header,
                             include_directories: '../baremetal',
                             c_args: '-Wno-unused-parameter',
                             dependencies: glib)

programs_of = {
  'full-disk': launcher_programs,
  'exact-profile': kvm_monitor,
  'in-kvm-machines': launcher_programs,
  'history': kvm_monitor,
  'non-root': launcher_programs,
  'repeatable-shares': launcher_programs,
  'roots': launcher_programs,
  'share-stress': launcher_programs,
  'shares': launcher_programs,
  'twenty-runs': [history_hash, kvm_monitor],
}

foreach name, suites : {
  'options': [], 'streams': [], 'files': [], 'kernels': [], 'failures': [],
  'brbe-perf': [], 'cpu': [],
  'terminal': [], 'saved-state': [], 'perf': [], 'shares': [],
  'interruptions': [], 'guest-kernel': [], 'strict': [], 'history': [],
  'installed-kernels': [], 'mended-kernels': ['full'],
  'repeatable': [], 'replay': [], 'twenty-runs': ['full'],
  'exact-profile': [], 'coverage': [],
  'dump': [], 'gdb-modules': [], 'kexec': [], 'in-kvm': [],
  'in-kvm-machines': ['full'], 'perf-test': ['full'],
  'results': [], 'patience': ['full'],
  'attach': ['full'], 'non-root': ['full'], 'full-disk': ['full'],
  'perf-input': ['full'],
  'readers': ['full'], 'profiles': ['full'], 'roots': ['full'],
  'deb': ['full'], 'clone': ['full'], 'small-kernels': ['full'],
  'share-stress': ['full'], 'repeatable-shares': [], 'races': ['full'],
}
  test(name, find_program(name + '.sh'),
       suite: ['launcher'] + suites,
       protocol: 'tap',
       env: test_env,
       depends: [launcher, programs_of.get(name, [])],
       is_parallel: name != 'clone',
       timeout: name in ['clone', 'in-kvm-machines', 'mended-kernels',
                         'perf-test', 'small-kernels', 'twenty-runs'] ? 3600 : 1200)
endforeach

test('kexec-machines', find_program('kexec.sh'), args: 'all',
     suite: ['launcher', 'full'], protocol: 'tap', env: test_env,
     depends: launcher, timeout: 1200)
