# SPDX-License-Identifier: GPL-2.0-or-later

# The top-level meson.build links the library, so that brbe-perf finds it beside
# the launcher.
perf_view_parts = declare_dependency(
  sources: files('calls.c', 'view.c'),
  compile_args: strict_c,
  dependencies: dependency('dl'))

view_home = 'lib/qemu-brbe/tools/perf-view'
install_data('perfconfig', 'bin/objdump', preserve_path: true,
             install_dir: view_home)
install_symlink('addr2line', pointing_to: 'objdump',
                install_dir: view_home / 'bin')
