# SPDX-License-Identifier: GPL-2.0-or-later

strict_c = ['-D_GNU_SOURCE', '-Werror', '-Wno-unused-parameter']

guest_init = custom_target(
  'guest-init',
  input: files('guest/channel.c', 'guest/command.c', 'guest/init.c',
               'guest/mounts.c', 'guest/network.c', 'guest/relay.c', 'io.c'),
  depend_files: files('guest/guest.h', 'io.h', 'protocol.h'),
  output: 'guest-init',
  command: [find_program('aarch64-linux-gnu-gcc'), '-std=gnu11', '-Os', '-Wall',
            '-Wextra', strict_c, '-static', '-s', '-o', '@OUTPUT@', '@INPUT@'])

# The compiler's dependency files leave out .incbin, so assemble it here.
guest_init_object = custom_target(
  'guest-init.o',
  input: ['guest-init.S', guest_init],
  output: 'guest-init.o',
  command: [meson.get_compiler('c').cmd_array(), '-DGUEST_INIT="@INPUT1@"',
            '-c', '-o', '@OUTPUT@', '@INPUT0@'])

brbe_vm_config = configuration_data()
brbe_vm_config.set_quoted('VERSION', meson.project_version())
brbe_vm_config.set_quoted('SOURCE_DIR', meson.project_source_root())
configure_file(output: 'config.h', configuration: brbe_vm_config)

# The top level links this, so that the launcher lies beside QEMU.
brbe_vm_parts = declare_dependency(
  sources: [guest_init_object,
            files('attach.c', 'branches.c', 'channel.c', 'console.c',
                  'guest-plan.c', 'image.c', 'initramfs.c', 'io.c', 'job.c',
                  'kernel.c', 'lines.c', 'machine.c', 'main.c', 'options.c',
                  'paths.c', 'qemu.c', 'qmp.c', 'requirements.c',
                  'saved-state.c', 'session.c', 'symbols.c', 'terminal.c',
                  'util.c')],
  include_directories: include_directories('.'),
  compile_args: strict_c,
  dependencies: [dependency('glib-2.0', version: '>=2.70'),
                 dependency('json-c', version: '>=0.15',
                            include_type: 'system'),
                 dependency('threads')])
