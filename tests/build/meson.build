# SPDX-License-Identifier: GPL-2.0-or-later

# Any dependency will do: meson builds everything for a test that has none.
foreach name : ['qemu-tree', 'downloads', 'packages']
  test(name, find_program(name), suite: 'build', protocol: 'tap',
       env: test_env, depends: qemu_tree, timeout: 300)
endforeach

test('kernel-downloads', find_program('kernel-downloads'), suite: 'build',
     protocol: 'tap', env: test_env, depends: launcher, timeout: 300)

foreach name, depends : {
  'other-configurations': [qemu_tree, bench_workload],
  'exported-series': [qemu, bench_elf],
  'cold-builds': bench_elf,
  'real-rebase': qemu_tree,
  'other-hosts': launcher,
  'debian-13': qemu_tree,
  'arm64-host': qemu_plugin_header,
}
  test(name, find_program(name), suite: ['build', 'full'], protocol: 'tap',
       env: test_env, depends: depends, is_parallel: false, timeout: 7200)
endforeach
