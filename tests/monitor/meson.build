# SPDX-License-Identifier: GPL-2.0-or-later
# The buffer as seen from outside: HMP, QMP, gdb and trace events.

monitor_guests = {}
foreach name, sources : {
  'scenes': files('scenes.c', 'sequences.S'),
  'hang': files('hang.c'),
  'stepping': files('stepping.c', 'rounds.S'),
}
  monitor_guests += {
    name: custom_target('monitor-' + name,
                        input: baremetal_compile.process(sources),
                        output: name + '.elf',
                        command: baremetal_link,
                        build_by_default: true),
  }
endforeach

foreach name : ['records', 'states', 'gdb', 'trace-events']
  test('monitor-' + name, find_program(name + '.sh'),
       suite: 'monitor',
       protocol: 'tap',
       env: test_env,
       depends: [monitor_guests['scenes'], monitor_guests['hang'],
                 monitor_guests['stepping']],
       timeout: 300)
endforeach
