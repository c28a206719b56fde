# SPDX-License-Identifier: GPL-2.0-or-later
# Random programs, checked against a model that follows a trace of them.

oracle_guests = {}
foreach name : ['handlers', 'trace-handlers']
  oracle_guests += {name: custom_target(
    'oracle-' + name + '.elf',
    input: baremetal_compile.process(name + '.S'),
    output: name + '.elf',
    command: [cross_gcc, '-nostdlib', '-static', '-no-pie',
              '-Wl,--build-id=none,-z,noexecstack,-n,-Ttext=0x40200000',
              '@INPUT@', '-o', '@OUTPUT@'],
    build_by_default: true)}
endforeach

oracle_plugin = shared_module('oracle-plugin',
                              'plugin.c', 'counters.c', 'decode.c', 'events.c',
                              'model.c', 'trace-model.c', qemu_plugin_header,
                              include_directories: '..',
                              c_args: '-Wno-unused-parameter',
                              dependencies: [glib, dependency('capstone')])

test('oracle',
     executable('oracle-test', 'oracle-test.c', 'code-counts.c', 'controls.c',
                'generate.c', 'harness.c', 'history.c',
                include_directories: '../../../target-arm-brbe',
                dependencies: glib),
     args: [oracle_guests['handlers'], oracle_plugin],
     env: qemu_env,
     depends: qemu,
     protocol: 'tap',
     suite: ['baremetal', 'oracle'],
     timeout: 900)

trace_oracle = executable('trace-test', 'trace-test.c', 'controls.c',
                          'generate.c', 'harness.c', 'trace-sessions.c',
                          dependencies: trace_decoder)
foreach name, thorough : {'trace-oracle': false, 'trace-oracle-long': true}
  test(name, trace_oracle,
       args: [oracle_guests['trace-handlers'], oracle_plugin] +
             (thorough ? ['-m', 'thorough'] : []),
       env: qemu_env,
       depends: qemu,
       protocol: 'tap',
       suite: thorough ? ['baremetal', 'full'] : ['baremetal', 'oracle'],
       timeout: thorough ? 7200 : 600)
endforeach
