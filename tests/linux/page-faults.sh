# shellcheck shell=bash disable=SC2034 # for those who source it
# SPDX-License-Identifier: GPL-2.0-or-later
# The true counts of guest/page-faults.S, from its text.

PAGES=4000
ROUNDS=12500
INSTRUCTIONS=$((2 + PAGES * (3 + 2 * ROUNDS + 2) + 3))
BRANCHES=$((PAGES * (ROUNDS + 1)))
# The static predictor is wrong whenever a loop ends.
BRANCH_MISSES=$((PAGES + 1))
