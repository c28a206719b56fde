# SPDX-License-Identifier: GPL-2.0-or-later

# Meson builds everything for a test that depends on nothing.
test('tap', find_program('test-tap'), suite: 'unit', protocol: 'tap',
     env: test_env, depends: qemu_tree)
