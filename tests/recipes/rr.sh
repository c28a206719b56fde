#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# rr replays what it recorded, in another guest, and refuses store-exclusives.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step record
recorded=$out
like "the program prints its random numbers" "$out" '^( [0-9a-f]{4}){8}$'
step replay
is "the replay prints the same ones" "$out" "$recorded"

try exclusives
ok "recording a store-exclusive fails" test "$status" -ne 0
like "and rr says why" "$out$err" '1 \(speculatively\) executed strex'
step atomics

recipe_done
