/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A module to debug. Paying into an account that does not exist is a bug. */
#include <linux/module.h>

struct account {
    const char *name;
    long balance;
};

static struct account accounts[] = { { "rent", 700 }, { "food", 120 } };

static char *payee = "food";
module_param(payee, charp, 0);

static noinline struct account *find_account(const char *name)
{
    for (size_t i = 0; i < ARRAY_SIZE(accounts); i++) {
        if (strcmp(accounts[i].name, name) == 0) {
            return &accounts[i];
        }
    }
    return NULL;
}

static noinline void pay(const char *name, long amount)
{
    struct account *account = find_account(name);

    account->balance += amount;
    pr_info("ledger: %s has %ld\n", name, account->balance);
}

static int __init ledger_init(void)
{
    pay("rent", 50);
    pay(payee, 25);
    return 0;
}

module_init(ledger_init);
MODULE_DESCRIPTION("A module to debug");
MODULE_LICENSE("GPL");
