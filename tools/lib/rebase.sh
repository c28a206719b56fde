# shellcheck shell=bash disable=SC2154 # the variables are qemu-tree's
# SPDX-License-Identifier: GPL-2.0-or-later
# The part of tools/qemu-tree that carries the patches to another QEMU. During a
# rebase, the new QEMU is tagged "next-base", and .git/brbe-rebase holds the
# path of its source.

is_rebasing() {
    [ -e "$tree/.git/brbe-rebase" ]
}

# refuse_during_rebase: die if a rebase is under way.
refuse_during_rebase() {
    ! is_rebasing || die "a rebase is under way in $tree; end it with" \
        "'tools/qemu-tree rebase --continue' or '--abort'"
}

refuse_without_rebase() {
    is_rebasing || die "no rebase is under way"
}

# A three-way merge needs the QEMU that the patches were made for, which a
# build that failed on the new one has set aside.
prepare_old_tree() {
    if [ ! -e "$tree/.git/brbe-queue" ]; then
        [ "$(realpath -m "${source:-.}")" != "$1" ] || source=
        prepare
    elif [ "$(queue_hash)" != "$(cat "$tree/.git/brbe-queue")" ]; then
        apply_queue
    fi
    ! is_busy_or_dirty || die "commit your edits in $tree first"
}

tag_next_base() {
    local -x GIT_INDEX_FILE=$scratch/next-index
    local version commit

    say "Unpacking the new QEMU"
    unpack_qemu "$1" "$scratch/next"
    version=$(cat "$scratch/next/VERSION")
    tree_git --work-tree="$scratch/next" -c core.compression=1 add -f -A 2>/dev/null
    commit=$(GIT_AUTHOR_NAME=qemu-tree GIT_AUTHOR_EMAIL='' \
        tree_git commit-tree -m "QEMU $version" "$(tree_git write-tree)")
    tree_git tag -f next-base "$commit" >/dev/null
}

forget_rebase() {
    tree_git tag -d next-base old-tip >/dev/null
    rm "$tree/.git/brbe-rebase"
}

finish_rebase() {
    local version

    source=$(cat "$tree/.git/brbe-rebase")
    version=$(cat "$tree/VERSION")
    comm -23 <(tree_git log --format=%s base..old-tip | sort) \
        <(tree_git log --format=%s next-base..HEAD | sort) |
        sed 's/^/No longer needed: /' >&2
    tree_git tag -f base next-base >/dev/null
    source_identity >"$tree/.git/brbe-source"
    printf '%s' "$source" >"$work/source-option"
    forget_rebase
    save
    if [ -f "$build_dir/build.ninja" ]; then
        logged "$work/rebase.log" "meson configure" \
            meson configure "$build_dir" -Dqemu_source="$source"
    fi
    say "qemu-patches/ is now for QEMU $version, and so is this build"
    warn_if_untested "$version"
}

# git_rebase ARG...: run "git rebase" and finish, or die at a conflict.
git_rebase() {
    local conflicts

    if ! GIT_EDITOR=true tree_git -c merge.conflictStyle=diff3 rebase "$@" \
        >"$work/rebase.log" 2>&1; then
        conflicts=$(tree_git diff --name-only --diff-filter=U)
        [ -n "$conflicts" ] ||
            die "git rebase failed: $(tail -n 5 "$work/rebase.log")"
        die "\"$(tree_git log -1 --format=%s REBASE_HEAD)\" conflicts in:" \
            $'\n' "${conflicts//$'\n'/$'\n' }"$'\n'"Settle that in $tree, and" \
            "run 'tools/qemu-tree rebase --continue'"
    fi
    finish_rebase
}

# start_rebase SOURCE: rebase the patches on the QEMU tarball or tree SOURCE,
# save them and build from SOURCE from now on. Dies at a conflict.
start_rebase() {
    local next

    refuse_during_rebase
    [ -n "$1" ] || die "name the QEMU tarball or tree to rebase on"
    next=$(qemu_source "$1")
    prepare_old_tree "$next"
    tag_next_base "$next"
    tree_git tag -f old-tip >/dev/null
    printf '%s' "$next" >"$tree/.git/brbe-rebase"
    git_rebase --onto next-base base
}

# continue_rebase: go on once the developer has resolved a conflict.
continue_rebase() {
    local marked

    refuse_without_rebase
    if [ -e "$tree/.git/rebase-merge" ]; then
        marked=$(tree_git diff --name-only -G '^(<<<<<<<|>>>>>>>) ' HEAD)
        [ -z "$marked" ] || die "conflict markers are left in ${marked//$'\n'/, }"
        tree_git add -u
        git_rebase --continue
    elif tree_git merge-base --is-ancestor next-base HEAD; then
        # The developer went on with git itself.
        ! is_busy_or_dirty || die "commit your edits in $tree first"
        finish_rebase
    else
        git_rebase --onto next-base base
    fi
}

# abort_rebase: return the tree to the old QEMU and its patches.
abort_rebase() {
    refuse_without_rebase
    if [ -e "$tree/.git/rebase-merge" ]; then
        tree_git rebase --abort
    elif tree_git merge-base --is-ancestor next-base HEAD; then
        tree_git checkout -q -B brbe old-tip
    fi
    forget_rebase
}
