# SPDX-License-Identifier: GPL-2.0-or-later

foreach name : ['qemu-tree', 'downloads', 'packages']
  test(name, find_program(name), suite: 'build', protocol: 'tap',
       env: test_env, timeout: 300)
endforeach

foreach name : ['other-configurations', 'exported-series', 'cold-builds',
                'real-rebase', 'other-hosts', 'debian-13', 'arm64-host']
  test(name, find_program(name), suite: ['build', 'full'], protocol: 'tap',
       env: test_env, is_parallel: false, timeout: 7200)
endforeach
