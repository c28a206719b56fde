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

foreach name, flags : {'wander': [], 'wander-spin': ['-DSPIN']}
  monitor_guests += {
    name: custom_target('monitor-' + name,
                        input: 'wander.S',
                        output: name + '.elf',
                        command: [cross_gcc, flags, '-nostdlib', '-static',
                                  '-Wl,--build-id=none,-n,-Ttext=0x40200000',
                                  '@INPUT@', '-o', '@OUTPUT@'],
                        build_by_default: true),
  }
endforeach
shared_module('jumps', 'jumps-plugin.c', qemu_plugin_header,
              include_directories: '../baremetal',
              c_args: '-Wno-unused-parameter', dependencies: glib)

foreach name : ['records', 'states', 'gdb', 'trace-events', 'history']
  test('monitor-' + name, find_program(name + '.sh'),
       suite: 'monitor',
       protocol: 'tap',
       env: test_env,
       depends: [monitor_guests['scenes'], monitor_guests['hang'],
                 monitor_guests['stepping']],
       timeout: 300)
endforeach
