# SPDX-License-Identifier: GPL-2.0-or-later
# Random programs, checked against a model that follows a trace of them.

oracle_handlers = custom_target(
  'oracle-handlers.elf',
  input: baremetal_compile.process('handlers.S'),
  output: 'handlers.elf',
  command: [cross_gcc, '-nostdlib', '-static', '-no-pie',
            '-Wl,--build-id=none,-z,noexecstack,-n,-Ttext=0x40200000',
            '@INPUT@', '-o', '@OUTPUT@'],
  build_by_default: true)

oracle_plugin = shared_module('oracle-plugin',
                              'plugin.c', 'counters.c', 'decode.c', 'events.c',
                              'model.c', qemu_plugin_header,
                              include_directories: '..',
                              c_args: '-Wno-unused-parameter',
                              dependencies: [glib, dependency('capstone')])

test('oracle',
     executable('oracle-test', 'oracle-test.c', 'code-counts.c', 'controls.c',
                'generate.c', 'history.c',
                include_directories: '../../../target-arm-brbe',
                dependencies: glib),
     args: [oracle_handlers, oracle_plugin],
     env: qemu_env,
     depends: qemu,
     protocol: 'tap',
     suite: ['baremetal', 'oracle'],
     timeout: 900)
