# SPDX-License-Identifier: GPL-2.0-or-later

strict_c = ['-D_GNU_SOURCE', '-Werror', '-Wno-unused-parameter']

guest_gcc = [find_program('aarch64-linux-gnu-gcc'), '-std=gnu11', '-Os',
             '-Wall', '-Wextra', strict_c, '-I', meson.current_source_dir(),
             '-Wl,--strip-debug', '-o', '@OUTPUT@', '@INPUT@']

# A PIE, so that in a profile its addresses are not those of a static program.
guest_init = custom_target(
  'guest-init',
  input: files('guest/channel.c', 'guest/command.c', 'guest/die.c',
               'guest/fifos.c', 'guest/files.c', 'guest/init.c',
               'guest/is-perf.c', 'guest/kernel.c', 'guest/kernel-log.c',
               'guest/kvm-monitor.c', 'guest/kvm-relay.c', 'guest/kvm-shares.c',
               'guest/layout.c', 'guest/lock-waiters.c', 'guest/mounts.c',
               'guest/network.c', 'guest/perf-input.c', 'guest/relay.c',
               'guest/shares.c', 'guest/tasks.c', 'guest/vhost-user.c',
               'base/io.c'),
  depend_files: files('guest/guest.h', 'base/io.h', 'base/protocol.h',
                      'guest/perf-input.h', 'guest/vhost-user.h',
                      '../../hw/fs/relay-message.h',
                      '../../hw/fs/waiter-message.h',
                      '../../hw/turns/channel-message.h'),
  output: 'guest-init',
  command: [guest_gcc, '-static-pie', '-I', meson.project_source_root()])

subdir('selftest')

# The compiler's dependency files leave out .incbin, so name the inputs here.
guest_programs = custom_target(
  'guest-programs.o',
  input: ['run/guest-programs.S', guest_init, guest_selftest],
  output: 'guest-programs.o',
  command: [meson.get_compiler('c').cmd_array(), '-DGUEST_INIT="@INPUT1@"',
            '-DGUEST_SELFTEST="@INPUT2@"', '-c', '-o', '@OUTPUT@', '@INPUT0@'])

brbe_vm_config = configuration_data()
brbe_vm_config.set_quoted('VERSION', meson.project_version())
brbe_vm_config.set_quoted('SOURCE_DIR', meson.project_source_root())
configure_file(output: 'config.h', configuration: brbe_vm_config)

# Each folder in the list below uses only the folders before it.
emulator = '../../target-arm-brbe'
brbe_vm_sources = files('main.c', emulator / 'history/calls.c',
                        emulator / 'history/fold.c')
foreach folder, names : {
  'base': ['activity', 'cache', 'guest-parts', 'interrupt', 'io', 'lines',
           'output', 'paths', 'progress', 'qmp', 'result-file', 'sorted',
           'terminal', 'util'],
  'plan': ['command-line', 'compression', 'cpu', 'guest-plan', 'image',
           'input-file', 'installed-kernel', 'kernel', 'known-findings',
           'option-values', 'options', 'quantities', 'recording', 'replay',
           'requirements', 'seed', 'shares'],
  'report': ['added-symbols', 'branches', 'console', 'core', 'core-file',
             'findings', 'history', 'module-file', 'modules', 'path', 'places',
             'registers', 'source-lines', 'symbol-cache', 'symbols', 'syndrome',
             'trace', 'vmlinux'],
  'counts': ['call-graph', 'callgrind-in', 'callgrind-out', 'candidates',
             'coverage', 'dump-file', 'function-lines', 'functions', 'matching',
             'object', 'plt', 'reports', 'table', 'tracefile', 'units'],
  'run': ['attach', 'boot-watch', 'channel', 'child', 'ending', 'initramfs',
          'input', 'job', 'kernel-parameters', 'kvm-monitor', 'machine', 'qemu',
          'recorder', 'runs', 'saved-state', 'session', 'state-file'],
}
  foreach name : names
    brbe_vm_sources += files(folder / name + '.c')
  endforeach
endforeach

# The top level links these parts, so that the launcher lies beside QEMU.
brbe_vm_parts = declare_dependency(
  sources: [guest_programs, brbe_vm_sources],
  include_directories: include_directories('.', '../..', emulator),
  compile_args: strict_c,
  dependencies: [dependency('glib-2.0', version: '>=2.70'),
                 dependency('json-c', version: '>=0.15',
                            include_type: 'system'),
                 dependency('libdw'), dependency('libelf'),
                 dependency('threads'), dependency('zlib'),
                 # For the names of C++ functions
                 meson.get_compiler('c').find_library('stdc++')])
