/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libbpf fills this in as it loads the program. */
extern unsigned int CONFIG_HZ __kconfig;
