# SPDX-License-Identifier: GPL-2.0-or-later
# Tests of the emulator's rules over plain integers, on the host without QEMU.

product = '../../target-arm-brbe'
classifier = [
  files(product / 'isa/classify.c'),
  custom_target(input: product / 'isa/classify.decode',
                output: 'decode-classify.c.inc',
                command: ['python3', meson.project_build_root() /
                          'qemu/src/scripts/decodetree.py',
                          '--static-decode=decode_classify', '-o', '@OUTPUT@',
                          '@INPUT@'],
                depends: qemu_tree),
]

sources = {
  'caches': files(product / 'model/caches.c'),
  'classify': classifier,
  'history': files(product / 'history/calls.c', product / 'history/fold.c'),
  'tlbs': files(product / 'model/tlbs.c'),
}

sanitize = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
quiet = ['-Wno-missing-field-initializers', '-Wno-sign-compare',
         '-Wno-unused-parameter']
foreach name : ['rules', 'ring', 'predictor', 'classify', 'spe-packet',
                'history', 'caches', 'tlbs']
  program = executable('test-' + name, 'test-' + name + '.c',
                       sources.get(name, []),
                       include_directories: product,
                       dependencies: glib,
                       c_args: [sanitize, quiet],
                       link_args: sanitize)
  # The launcher has a test named history.
  test(name == 'history' ? 'history-logic' : name, program, suite: 'unit',
       protocol: 'tap', timeout: 120)
endforeach

# LLVM knows newer instructions than binutils does.
vector_traits = executable('test-vector-traits', 'test-vector-traits.c',
                           classifier, include_directories: product,
                           dependencies: glib, c_args: quiet)
test('vector-traits', vector_traits,
     args: ['aarch64-linux-gnu-objdump', '300000'],
     suite: 'unit', protocol: 'tap', timeout: 120)
test('vector-traits-llvm', vector_traits,
     args: ['llvm-objdump-22', '10000000'],
     suite: ['unit', 'full'], protocol: 'tap', timeout: 900)
