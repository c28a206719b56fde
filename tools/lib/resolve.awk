# SPDX-License-Identifier: GPL-2.0-or-later
# Chooses the packages of $WANTED, and their dependencies unless $MODE is
# "alone", from tables of binary packages, best suite first. Prints the chosen
# packages, or else fails and prints the package that cannot be had. Conflicts
# do not matter, since packages are only unpacked.

BEGIN { PRIORITIES = "extra optional standard important required" }

FNR == 1 { tables++ }

{
    row[NR] = $0
    name_of[NR] = $1
    version_of[NR] = $2 ""
    suite_of[NR] = suite
    table_of[NR] = tables
    priority_of[NR] = index(PRIORITIES, $6)
    offer($1, NR, $2)
    count = split($7, provided, ",")
    for (i = 1; i <= count; i++) {
        parse(provided[i], relation)
        offer(relation["name"], NR, relation["version"])
    }
}

function offer(name, package, version) {
    offers[name] = offers[name] " " package
    if (!((name, package) in offered)) offered[name, package] = version ""
}

# Splits a relation such as "libc6:any (>= 2.38)" into its three parts.
function parse(text, relation,    word) {
    gsub(/[()]/, " ", text)
    split(text, word, " ")
    sub(/:.*/, "", word[1])
    relation["name"] = word[1]
    relation["operator"] = word[2]
    relation["version"] = word[3]
}

function satisfies(package, relation,    version, operator, order) {
    operator = relation["operator"]
    if (operator == "") return 1
    if (operator == "/") return suite_of[package] == relation["version"]
    version = offered[relation["name"], package]
    if (version == "") return 0
    order = compare_versions(version, relation["version"])
    return index(operator, order < 0 ? "<" : order > 0 ? ">" : "=")
}

function is_better(a, b, name) {
    if ((name_of[a] == name) != (name_of[b] == name)) return name_of[a] == name
    if (table_of[a] != table_of[b]) return table_of[a] < table_of[b]
    if (name_of[a] != name_of[b]) return priority_of[a] > priority_of[b]
    return compare_versions(version_of[a], version_of[b]) > 0
}

# A newer version may replace a chosen package, unless the user pinned it.
function may_choose(package,    name) {
    name = name_of[package]
    return !(name in chosen) || (!(name in pinned) &&
        compare_versions(version_of[package], version_of[chosen[name]]) > 0)
}

function is_chosen(package) {
    return name_of[package] in chosen && chosen[name_of[package]] == package
}

# Returns the best package for a relation, among the packages that are chosen or
# else among those that may be.
function find(text, among_chosen,    relation, list, count, i, package, best) {
    parse(text, relation)
    count = split(offers[relation["name"]], list, " ")
    for (i = 1; i <= count; i++) {
        package = list[i]
        if ((among_chosen ? is_chosen(package) : may_choose(package)) &&
            satisfies(package, relation) &&
            (!best || is_better(package, best, relation["name"]))) {
            best = package
        }
    }
    return best
}

# Chooses a package and queues its dependencies. A dependency with several
# candidates waits, since another chosen package may satisfy it.
function choose(package,    field, list, count, i, relation) {
    chosen[name_of[package]] = package
    if (ENVIRON["MODE"] == "alone") return
    split(row[package], field, "\t")
    count = split(field[8] "," field[9], list, / *, */)
    for (i = 1; i <= count; i++) {
        if (list[i] == "") continue
        parse(list[i], relation)
        if (list[i] ~ /\|/ || name_of[find(list[i])] != relation["name"]) {
            open_needs[++open_count] = package SUBSEP list[i]
        } else {
            plain_needs[++plain_count] = package SUBSEP list[i]
        }
    }
}

function meet(need,    part, list, count, among_chosen, i, package) {
    split(need, part, SUBSEP)
    if (!is_chosen(part[1])) return
    count = split(part[2], list, "|")
    for (among_chosen = 1; among_chosen >= 0; among_chosen--) {
        for (i = 1; i <= count; i++) {
            if (package = find(list[i], among_chosen)) {
                if (!among_chosen) choose(package)
                return
            }
        }
    }
    give_up(part[2] ", which " name_of[part[1]] " needs")
}

function give_up(what) {
    print what
    exit 1
}

function choose_wanted(wanted,    text, package) {
    text = wanted
    sub(/[\/=]/, " & ", text)
    if (!(package = find(text, 1))) {
        if (!(package = find(text))) give_up(wanted)
        choose(package)
    }
    if (text != wanted) pinned[name_of[package]] = 1
}

END {
    count = split(ENVIRON["WANTED"], wanted, " ")
    for (i = 1; i <= count; i++) if (wanted[i] ~ /[\/=]/) choose_wanted(wanted[i])
    for (i = 1; i <= count; i++) choose_wanted(wanted[i])
    while (plain_met < plain_count || open_met < open_count) {
        if (plain_met < plain_count) meet(plain_needs[++plain_met])
        else meet(open_needs[++open_met])
    }
    for (name in chosen) {
        split(row[chosen[name]], field, "\t")
        print name ":" field[3] "=" field[2], field[4], field[5]
    }
}
