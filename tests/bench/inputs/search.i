/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the job "cc1" compiles. It includes no header, so every host agrees. */

struct node {
    struct node *child[2];
    long key;
};

struct node **find(struct node **link, long key)
{
    while (*link && (*link)->key != key) {
        link = &(*link)->child[key > (*link)->key];
    }
    return link;
}
