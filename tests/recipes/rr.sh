#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# rr replays what it recorded, in another guest.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step record
recorded=$out
like "the program prints its random numbers" "$out" '^( [0-9a-f]{4}){8}$'
step replay
is "the replay prints the same ones" "$out" "$recorded"

recipe_done
