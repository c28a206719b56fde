# SPDX-License-Identifier: GPL-2.0-or-later
project('qemu-brbe', 'c',
        version: '0.1.0',
        license: 'GPL-2.0-or-later',
        meson_version: '>=1.0',
        default_options: ['c_std=gnu11', 'warning_level=2',
                          'buildtype=debugoptimized'])

glib = dependency('glib-2.0')

# An arm64 host's own compiler has this prefix on some distributions only.
if host_machine.cpu_family() == 'aarch64'
  foreach name : ['gcc', 'objcopy']
    meson.override_find_program('aarch64-linux-gnu-' + name, find_program(name))
  endforeach
endif

# QEMU cannot be a subproject, since its configure has to run first. Its own
# ninja decides what is stale.
build_qemu = [find_program('tools/build-qemu'), meson.project_build_root(),
              get_option('qemu_source')]
qemu_tree = custom_target('qemu-tree',
                          output: 'qemu-tree.stamp',
                          command: [build_qemu, 'tree', '', '@OUTPUT@'],
                          console: true,
                          build_always_stale: true)
qemu_builds = {}
foreach output, how : {
  'qemu-system-aarch64': ['release', 'qemu-system-aarch64'],
  'qemu-stock': ['stock', 'qemu-system-aarch64'],
  'qemu-debug': ['debug', 'qemu-system-aarch64'],
}
  qemu_builds += {
    output: custom_target(output,
                          output: output,
                          command: [build_qemu, how, '@OUTPUT@'],
                          console: true,
                          build_always_stale: true,
                          install: output == 'qemu-system-aarch64',
                          install_dir: 'lib/qemu-brbe/bin',
                          build_by_default: output == 'qemu-system-aarch64'),
  }
endforeach
qemu = qemu_builds['qemu-system-aarch64']
qemu_stock = qemu_builds['qemu-stock']
qemu_debug = qemu_builds['qemu-debug']

subdir('tools/brbe-vm')
subdir('tools/perf-view')
perf_view = shared_module('perf-view', name_prefix: '',
                          dependencies: perf_view_parts,
                          install: true, install_dir: 'lib/qemu-brbe/bin')
# Whoever builds the launcher gets what brbe-perf needs too.
brbe_vm = executable('brbe-vm', dependencies: brbe_vm_parts,
                     link_depends: perf_view,
                     install: true, install_dir: 'lib/qemu-brbe/bin')

subdir('tests')

# Everything lives in a directory of its own, so as not to collide with another
# QEMU, and finds the rest by relative paths. brbe-vm knows this layout.
home = 'lib/qemu-brbe'
doc = get_option('datadir') / 'doc/qemu-brbe'
install_data('tools/brbe-guest', 'tools/brbe-perf', 'tools/cross-perf',
             'tools/debian-source', 'tools/small-kernel',
             install_dir: home / 'tools')
install_subdir('tools/lib', install_dir: home / 'tools',
               exclude_files: ['qemu.sh', 'rebase.sh', 'setup.sh'])
# The recipes find these under $BRBE, as they do in a checkout.
install_data('tests/linux/guest/workload.lua',
             install_dir: home / 'tests/linux/guest')
install_symlink('build', pointing_to: 'bin', install_dir: home)
install_symlink('docs', pointing_to: '../..' / doc / 'docs', install_dir: home)
install_data('tools/brbe-vm/small-kernel.config',
             'tools/brbe-vm/risky-paths.config', 'tools/brbe-vm/known-findings',
             install_dir: home / 'tools/brbe-vm')
install_subdir('tools/gdb', install_dir: home / 'tools',
               exclude_directories: '__pycache__')
install_man('tools/brbe-vm/brbe-vm.1')
foreach name, path : {
  'brbe-vm': 'bin/brbe-vm',
  'brbe-guest': 'tools/brbe-guest',
  'brbe-perf': 'tools/brbe-perf',
  'brbe-cross-perf': 'tools/cross-perf',
  'brbe-debian-source': 'tools/debian-source',
  'brbe-small-kernel': 'tools/small-kernel',
  'qemu-system-aarch64-brbe': 'bin/qemu-system-aarch64',
}
  install_symlink(name, pointing_to: '..' / home / path, install_dir: 'bin')
  if name != 'brbe-vm'
    install_symlink(name + '.1', pointing_to: 'brbe-vm.1',
                    install_dir: get_option('mandir') / 'man1')
  endif
endforeach
install_data('tools/brbe-vm/completion.bash', rename: 'brbe-vm',
             install_dir: get_option('datadir') / 'bash-completion/completions')
install_subdir('docs', install_dir: doc)
