-- SPDX-License-Identifier: GPL-2.0-or-later
-- The job "sqlite": fills a table, indexes it, and joins it with itself.

CREATE TABLE orders(id INTEGER PRIMARY KEY, customer TEXT, amount INTEGER);
WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT 5000)
INSERT INTO orders SELECT id, printf('c%x', id * 7919 % 1000), id % 97 FROM ids;
CREATE INDEX by_customer ON orders(customer);
UPDATE orders SET amount = amount + 1 WHERE id % 3 = 0;

-- Each of the 1,000 customers has 5 orders, which make 25 pairs.
CREATE TABLE answer(pairs INTEGER CHECK (pairs = 25000), amount INTEGER);
INSERT INTO answer SELECT count(*), sum(a.amount * b.amount)
FROM orders a JOIN orders b USING (customer);
