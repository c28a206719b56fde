-- SPDX-License-Identifier: GPL-2.0-or-later
-- workload.lua ROUNDS: sorting, recursion and string matching.

local function fibonacci(n)
    return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end

for round = 1, tonumber(arg[1]) do
    local words = {}
    for i = 1, 200 do
        words[i] = string.format("%x-%d", (i + round) * 7919 % 1009, i)
    end
    table.sort(words)
    assert(select(2, table.concat(words, " "):gsub("%x+%-%d+", "")) == 200)
    assert(fibonacci(15) == 610)
end
