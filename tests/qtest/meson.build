# SPDX-License-Identifier: GPL-2.0-or-later
# Read by QEMU's build, where this directory is tests/brbe. The guests and the
# list of tests are in tests/system/meson.build.

# ".." would follow the link out of QEMU's tree.
libqtest_dir = meson.project_source_root() / 'tests/qtest'

executable('brbe-qtest',
           files('main.c', 'vm.c', 'stub.c', 'rounds.c',
                 'registers.c', 'access-rules.c', 'fuse-driver.c',
                 'access-test.c',
                 'counter-access-test.c',
                 'fuzz-test.c',
                 'pmu-access-test.c',
                 'property-test.c',
                 'register-test.c',
                 'share-test.c',
                 'state-test.c',
                 'stored-test.c',
                 'stream-test.c',
                 'version-test.c'),
           files(libqtest_dir / 'libqtest.c', libqtest_dir / 'libqmp.c'),
           dependencies: qemuutil,
           build_by_default: false)
