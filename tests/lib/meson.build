# SPDX-License-Identifier: GPL-2.0-or-later

# Any dependency will do: meson builds everything for a test that has none.
test('tap', find_program('test-tap'), suite: 'unit', protocol: 'tap',
     env: test_env, depends: qemu_tree)

trace_decoder = declare_dependency(
  sources: files('trace-decoder.c'),
  dependencies: [glib, meson.get_compiler('c').find_library('opencsd_c_api')])
