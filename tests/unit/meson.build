# SPDX-License-Identifier: GPL-2.0-or-later

product = '../../target-arm-brbe'
classifier = [
  files(product / 'isa/classify.c'),
  custom_target(input: product / 'isa/classify.decode',
                output: 'decode-classify.c.inc',
                command: ['python3', meson.project_build_root() /
                          'qemu/src/scripts/decodetree.py',
                          '--static-decode=decode_classify', '-o', '@OUTPUT@',
                          '@INPUT@'],
                depends: qemu),
]

sources = {
  'classify': classifier,
  'history': files(product / 'history/calls.c', product / 'history/fold.c'),
}

sanitize = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
foreach name : ['rules', 'ring', 'predictor', 'classify', 'spe-packet',
                'history']
  program = executable('test-' + name, 'test-' + name + '.c',
                       sources.get(name, []),
                       include_directories: product,
                       dependencies: glib,
                       c_args: [sanitize, '-Wno-missing-field-initializers',
                                '-Wno-sign-compare', '-Wno-unused-parameter'],
                       link_args: sanitize)
  test(name, program, suite: 'unit', protocol: 'tap', timeout: 120)
endforeach
