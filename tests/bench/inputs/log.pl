# SPDX-License-Identifier: GPL-2.0-or-later
# The job "perl": formats the lines of a log, and parses them again.

my $lines = 11000;
my (%bytes, $total);
for my $number (1 .. $lines) {
    my $line = sprintf "GET /page/%x.html 200 %d", $number * 7919 % 1009, $number;
    my ($page, $size) = $line =~ m{^\w+ /page/(\w+)\.html \d+ (\d+)$} or die;
    $bytes{$page} += $size;
}
$total += $bytes{$_} for sort keys %bytes;
$total == $lines * ($lines + 1) / 2 or die;
