# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A cache of brbe-vm's for one test. Needs $CACHE, from tools/lib/common.sh.

# use_private_cache DIR: make DIR and export it as $BRBE_CACHE. It shares the
# guest's downloads with the user's cache, but no saved state or kept run.
use_private_cache() {
    mkdir -p "$1" "$CACHE/guest"
    ln -sfn "$CACHE/guest" "$1/guest"
    export BRBE_CACHE=$1
}

# use_debug_cache: export a lasting $BRBE_CACHE in which the default kernel may
# get its debugging information, since other tests expect it to have none.
use_debug_cache() {
    export BRBE_CACHE=$CACHE/with-debug
}
