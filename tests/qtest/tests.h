/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each *-test.c registers its tests under one top-level path. */
#ifndef BRBE_QTEST_TESTS_H
#define BRBE_QTEST_TESTS_H

void add_access_tests(void);
void add_counter_access_tests(void);
void add_fuzz_tests(void);
void add_pmu_access_tests(void);
void add_property_tests(void);
void add_register_tests(void);
void add_share_tests(void);
void add_state_tests(void);
void add_stored_tests(void);
void add_version_tests(void);
void add_stream_tests(void);

#endif
