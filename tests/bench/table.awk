# SPDX-License-Identifier: GPL-2.0-or-later
# Turns lines of ROW, COLUMN and TIME into a table of ratios to "stock".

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

function print_means(group, part, members, size, c, i, logs) {
    split(group, part, "=")
    size = split(part[2], members, ",")
    printf "%-16s %9s", "mean: " part[1], ""
    for (c = 1; c <= column_count; c++) {
        logs = 0
        for (i = 1; i <= size; i++) logs += log(ratio(members[i], columns[c]))
        printf " %10.2f", exp(logs / size)
    }
    print ""
}

!($1 in row_seen) { row_seen[$1]; rows[++row_count] = $1 }
!($2 in column_seen) && $2 != "stock" {
    column_seen[$2]
    columns[++column_count] = $2
}
{ time[$1, $2, ++count[$1, $2]] = $3 + 0 }

END {
    printf "%-16s %9s", "", "stock, ms"
    for (c = 1; c <= column_count; c++) printf " %10s", columns[c]
    print ""
    for (r = 1; r <= row_count; r++) {
        printf "%-16s %9.0f", rows[r], stock_time(rows[r]) / 1000
        for (c = 1; c <= column_count; c++)
            printf " %10.2f", ratio(rows[r], columns[c])
        print ""
    }
    group_count = split(groups, group, " ")
    for (g = 1; g <= group_count; g++) print_means(group[g])
}
