/*
 * The branch predictors
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include "model/predictor.h"

static BranchPredictor predictor;

static void test_static(void)
{
    g_assert_false(static_mispredicts(-8, true));
    g_assert_true(static_mispredicts(-8, false));
    g_assert_true(static_mispredicts(8, true));
    g_assert_false(static_mispredicts(8, false));
}

static void test_remembers_a_target(void)
{
    g_assert_true(predict_indirect(&predictor, 0x1000, 0x5000));
    g_assert_false(predict_indirect(&predictor, 0x1000, 0x5000));
    g_assert_true(predict_indirect(&predictor, 0x1000, 0x6000));
}

static void test_return_stack_overflows(void)
{
    for (int depth = 1; depth <= 40; depth++) {
        predictor_note_call(&predictor, depth * 0x100);
    }
    for (int depth = 40; depth >= 1; depth--) {
        g_assert_cmpint(predict_return(&predictor, depth * 0x100 + 4), ==,
                        depth <= 8);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/predictor/static", test_static);
    g_test_add_func("/predictor/target", test_remembers_a_target);
    g_test_add_func("/predictor/return-stack", test_return_stack_overflows);
    return g_test_run();
}
