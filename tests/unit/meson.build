# SPDX-License-Identifier: GPL-2.0-or-later

sanitize = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
foreach name : ['core', 'ring', 'predictor', 'operation', 'spe-packet']
  program = executable('test-' + name, 'test-' + name + '.c',
                       include_directories: '../../target-arm-brbe',
                       dependencies: glib,
                       c_args: [sanitize, '-Wno-missing-field-initializers',
                                '-Wno-sign-compare'],
                       link_args: sanitize)
  test(name, program, suite: 'unit', protocol: 'tap', timeout: 120)
endforeach
