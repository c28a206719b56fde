# SPDX-License-Identifier: GPL-2.0-or-later

foreach name, depends : {
  'style': qemu_tree,
  # The build tells which headers each source includes.
  'static': launcher,
  'hooks': qemu_tree,
  'direction': qemu,
  'depends': qemu_tree,
  'test-changed': qemu_tree,
}
  test(name, find_program(name), suite: 'lint', protocol: 'tap', env: test_env,
       depends: depends, timeout: 1200)
endforeach
