/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parameters that the launcher gives Linux, each with its reason. */
#include "run/kernel-parameters.h"

#include "base/util.h"

/* arm64's COMMAND_LINE_SIZE. Linux drops the rest without a word. */
#define MAX_LENGTH 2047

static GString *start_line(const Options *options)
{
    GString *text = g_string_new(
        "console=ttyAMA0 earlycon "
        /* Without KASLR, addresses match System.map and vmlinux. */
        "nokaslr "
        /* An oops or a panic resets the machine, which QEMU reports to us. */
        "oops=panic panic=-1 "
        "sysctl.kernel.perf_user_access=1");

    /*
     * Linux would throttle its sampling: by the host's clock our interrupts are
     * slow, and the self-test's periods are very short.
     */
    if (options->host_time || options->selftest) {
        g_string_append(text, " sysctl.kernel.perf_cpu_time_max_percent=0");
    }
    return text;
}

static char *end_line(GString *text, const char *option, GStrv more)
{
    for (; *more; more++) {
        if (**more) {
            g_string_append_printf(text, " %s", *more);
        }
    }
    if (text->len > MAX_LENGTH) {
        fail("%s is %zu bytes too long for the kernel's command line", option,
             text->len - MAX_LENGTH);
    }
    return g_string_free(text, false);
}

char *kernel_parameters(const Options *options)
{
    static const char *const kvm_modes[] = {
        [EL2_NVHE] = "nvhe",
        [EL2_PROTECTED] = "protected",
        [EL2_NESTED] = "nested",
    };
    GString *text = start_line(options);

    /* The board has no ITS, and only without LPIs does Linux use GICv2m. */
    g_string_append(text, " irqchip.gicv3_nolpi=1");
    /* As /sys/firmware/initrd, so that kexec can start our init again. */
    if (!options->kvm.is_on) {
        g_string_append(text, " retain_initrd");
    }
    /* DAMON ages a KVM guest's pages with no TLBI, which upsets a replay. */
    if (options->el2 && !options->host_time) {
        g_string_append(text, " damon_stat.enabled=0");
    }
    if (kvm_modes[options->el2]) {
        g_string_append_printf(text, " kvm-arm.mode=%s",
                               kvm_modes[options->el2]);
    }
    return end_line(text, "--append", options->append);
}

char *kernel_parameters_of_kvm_guest(const Options *options)
{
    return end_line(start_line(options), "--kvm-append", options->kvm.append);
}
