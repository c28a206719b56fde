# SPDX-License-Identifier: GPL-2.0-or-later
# Faults planted in copies of Linux's drivers, which --selftest has to catch.

foreach name : ['barriers', 'logic']
  test('mutation-' + name, find_program(name + '.sh'),
       suite: ['mutation', 'full'], depends: launcher, env: test_env,
       protocol: 'tap', timeout: 7200)
endforeach
