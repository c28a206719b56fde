/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libbpf fills CONFIG_HZ in as it loads the program. */
extern unsigned int CONFIG_HZ __kconfig;
