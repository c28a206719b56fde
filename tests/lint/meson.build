# SPDX-License-Identifier: GPL-2.0-or-later

foreach name : ['style', 'static', 'hooks', 'direction']
  test(name, find_program(name), suite: 'lint', protocol: 'tap', env: test_env,
       timeout: 1200)
endforeach
