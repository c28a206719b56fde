#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# stress-ng's file stressors check their own results in a share, and the model
# holds for a share that has a date.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# stress-ng's class "filesystem", less the stressors that need ioctls or use
# no directory
stressors=(access acl chdir chmod chown copy-file dentry dir dirdeep dirmany
    dnotify fallocate fanotify fcntl file-ioctl filename filerace flock fpunch
    fsize handle hdd inotify iomix lease link locka lockf lockmix lockofd metamix
    mknod open pseek rename symlink sync-file touch umask unlink utime xattr
    msync readahead seek sendfile)

for name in "${stressors[@]}"; do
    run vm --cpus 2 --packages stress-ng -- \
        stress-ng "--$name" 2 --verify --timeout 2 --temp-path .
    like "$name" "$status $(tr '\n' ' ' <<<"$out$err")" \
        "^0 .* skipped: 0 .* passed: 2: .* failed: 0 "
done
run vm --packages stress-ng -- stress-ng --mmap 1 --mmap-file --mmap-bytes 8M \
    --verify --timeout 2 --temp-path .
like "mmap" "$status $(tr '\n' ' ' <<<"$out$err")" "^0 .* passed: 1: .* failed: 0 "

# --repeatable itself would warn of the agents' live stdin.
mkdir model
cd model || exit
export ONE_LINK_PER_DIRECTORY=1
check_share_model 2 "$VM" --timeout 900 --env ONE_LINK_PER_DIRECTORY \
    --qemu-opts '-global brbe-fs-device.date=2114380800'

tap_done
