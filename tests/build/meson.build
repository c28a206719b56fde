# SPDX-License-Identifier: GPL-2.0-or-later

test('qemu-tree', find_program('qemu-tree'), suite: 'build', protocol: 'tap',
     env: test_env, timeout: 300)

foreach name : ['other-configurations', 'exported-series']
  test(name, find_program(name), suite: ['build', 'full'], protocol: 'tap',
       env: test_env, is_parallel: false, timeout: 3600)
endforeach
