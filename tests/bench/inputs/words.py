# SPDX-License-Identifier: GPL-2.0-or-later
# The job "python": dictionaries, strings, objects and sorting.


class Word:
    def __init__(self, text):
        self.text = text
        self.count = 0


TOTAL = 15000
words = {}
for number in range(TOTAL):
    text = f"{number * 7919 % 1009:x}".upper()
    if text not in words:
        words[text] = Word(text)
    words[text].count += 1
ranked = sorted(words.values(), key=lambda word: (word.count, word.text))
assert len(ranked) == 1009 and sum(word.count for word in ranked) == TOTAL
