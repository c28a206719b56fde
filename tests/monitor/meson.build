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

foreach name, flags : {'wander': [], 'wander-spin': ['-DSPIN'], 'counted': ['-g']}
  monitor_guests += {
    name: custom_target('monitor-' + name,
                        input: name.split('-')[0] + '.S',
                        output: name + '.elf',
                        command: [cross_gcc, flags, '-nostdlib', '-static',
                                  '-Wl,--build-id=none,-n,-Ttext=0x40200000',
                                  '@INPUT@', '-o', '@OUTPUT@'],
                        build_by_default: true),
  }
endforeach
jumps_plugin = shared_module('jumps', 'jumps-plugin.c', qemu_plugin_header,
                             include_directories: '../baremetal',
                             c_args: '-Wno-unused-parameter',
                             dependencies: glib)

scenes = monitor_guests['scenes']
foreach name, depends : {
  'records': scenes,
  'states': scenes,
  'gdb': [qemu_stock, scenes, monitor_guests['hang'],
          monitor_guests['stepping']],
  'trace-events': scenes,
  'history': [qemu_stock, jumps_plugin, monitor_guests['hang'],
              monitor_guests['wander'], monitor_guests['wander-spin']],
  'code-counts': [qemu_stock, launcher, jumps_plugin, monitor_guests['counted'],
                  monitor_guests['wander'], monitor_guests['wander-spin']],
}
  test('monitor-' + name, find_program(name + '.sh'),
       suite: 'monitor',
       protocol: 'tap',
       env: qemu_env + (name in ['gdb', 'history', 'code-counts'] ? stock_env
                                                                  : {}),
       depends: [qemu, depends],
       timeout: 300)
endforeach
