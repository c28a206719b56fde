# SPDX-License-Identifier: GPL-2.0-or-later
# Turns lines of ROW, COLUMN and TIME into a table of ratios to "stock". The
# variable "groups" holds words NAME=ROW,ROW..., and each gets a geometric mean
# of the rows that were measured. The group that the environment's WORST_OF names
# also gets its worst row.

# The mean of the middle half of values[1..size]. Sorts values in place.
function middle_mean(values, size, i, j, value, cut, sum) {
    for (i = 2; i <= size; i++) {
        value = values[i]
        for (j = i; j > 1 && values[j - 1] > value; j--) values[j] = values[j - 1]
        values[j] = value
    }
    cut = int((size + 2) / 4) - (size == 2)
    for (i = cut + 1; i <= size - cut; i++) sum += values[i]
    return sum / (size - 2 * cut)
}

function stock_time(row, i, values) {
    for (i = 1; i <= count[row, "stock"]; i++) values[i] = time[row, "stock", i]
    return middle_mean(values, count[row, "stock"])
}

# A shared host's speed drifts, so a time is compared only within its round.
function ratio(row, column, i, logs) {
    for (i = 1; i <= count[row, column]; i++)
        logs[i] = log(time[row, column, i] / time[row, "stock", i])
    return exp(middle_mean(logs, count[row, column]))
}

# Fills members[1..] with the measured rows of list, and returns their number.
function measured(list, members, names, total, i, size) {
    total = split(list, names, ",")
    for (i = 1; i <= total; i++)
        if (names[i] in row_seen) members[++size] = names[i]
    return size
}

function print_mean(name, members, size, c, i, logs) {
    printf LABEL, "mean: " name, "of " size
    for (c = 1; c <= column_count; c++) {
        logs = 0
        for (i = 1; i <= size; i++) logs += log(ratio(members[i], columns[c]))
        printf " %10.2f", exp(logs / size)
    }
    print ""
}

function print_worst(name, members, size, c, i, worst, names) {
    printf LABEL, "worst: " name, ""
    for (c = 1; c <= column_count; c++) {
        worst = members[1]
        for (i = 2; i <= size; i++)
            if (ratio(members[i], columns[c]) > ratio(worst, columns[c]))
                worst = members[i]
        printf " %10.2f", ratio(worst, columns[c])
        names = names sprintf(" %10s", worst)
    }
    printf "\n" LABEL "%s\n", "", "", names
}

function print_group(group, part, members, size) {
    split(group, part, "=")
    size = measured(part[2], members)
    if (!size) return
    print_mean(part[1], members, size)
    if (part[1] == ENVIRON["WORST_OF"]) print_worst(part[1], members, size)
}

BEGIN { LABEL = "%-20s %9s" }
!($1 in row_seen) { row_seen[$1]; rows[++row_count] = $1 }
!($2 in column_seen) && $2 != "stock" {
    column_seen[$2]
    columns[++column_count] = $2
}
{ time[$1, $2, ++count[$1, $2]] = $3 + 0 }

END {
    printf LABEL, "", "stock, ms"
    for (c = 1; c <= column_count; c++) printf " %10s", columns[c]
    print ""
    for (r = 1; r <= row_count; r++) {
        printf LABEL, rows[r], int(stock_time(rows[r]) / 1000 + 0.5)
        for (c = 1; c <= column_count; c++)
            printf " %10.2f", ratio(rows[r], columns[c])
        print ""
    }
    group_count = split(groups, group, " ")
    for (g = 1; g <= group_count; g++) print_group(group[g])
}
