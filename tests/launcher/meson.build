# SPDX-License-Identifier: GPL-2.0-or-later

foreach name, suites : {
  'options': [], 'streams': [], 'files': [], 'kernels': [], 'failures': [],
  'terminal': [], 'saved-state': [], 'perf': [], 'attach': [], 'non-root': [],
  'deb': ['full'], 'clone': ['full'],
}
  test(name, find_program(name + '.sh'),
       suite: ['launcher'] + suites,
       protocol: 'tap',
       env: test_env,
       depends: brbe_vm,
       is_parallel: name != 'clone',
       timeout: name == 'clone' ? 3600 : 1200)
endforeach
