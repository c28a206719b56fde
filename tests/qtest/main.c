/* SPDX-License-Identifier: GPL-2.0-or-later */
/* brbe-qtest: one program with all of our libqtest tests. */
#include "qemu/osdep.h"
#include "tests.h"
#include "vm.h"

int main(int argc, char **argv)
{
    int status;

    g_test_init(&argc, &argv, NULL);
    add_access_tests();
    add_counter_access_tests();
    add_fuzz_tests();
    add_pmu_access_tests();
    add_property_tests();
    add_register_tests();
    add_share_tests();
    add_state_tests();
    add_stream_tests();
    add_stored_tests();
    add_version_tests();

    vm_enter_work_dir();
    status = g_test_run();
    vm_remove_work_dir();
    return status;
}
