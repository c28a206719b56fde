# SPDX-License-Identifier: GPL-2.0-or-later
# BRBE under profile-check and profile-unknown, the jump cache that recording
# code uses, code that another CPU changes, WFE, and the Access flag.

baremetal_programs += {
  'access-flag': files('access-flag.c'),
  'event-register': files('event-register.c'),
  'jump-cache': files('jump-cache.c', 'jumps.S'),
  'cross-modifying': files('cross-modifying.c', 'caller.S'),
}
baremetal_tests += [
  {'program': 'access-flag', 'modes': ['turns']},
  {'program': 'event-register', 'cpu': 'max'},
  {'program': 'jump-cache', 'modes': every_mode + ['debug']},
  {'program': 'cross-modifying', 'cpu': 'max', 'args': ['-smp', '2'],
   'alone': true},
]

foreach name, source : {'rules': 'drivers.c', 'unknown': 'unknown.c'}
  elf = custom_target('check-' + name,
                      input: baremetal_compile.process(files(source)),
                      output: name + '.elf',
                      command: baremetal_link,
                      build_by_default: true)
  test('check-' + name, find_program(name + '.sh'), args: elf, env: qemu_env,
       depends: qemu, protocol: 'tap', suite: 'baremetal', timeout: 180)
endforeach
