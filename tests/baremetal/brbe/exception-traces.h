/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The traces of exception-traces.S. */
#ifndef EXCEPTION_TRACES_H
#define EXCEPTION_TRACES_H

#include "trace/trace.h"

extern const Step svc_call[], hvc_call[], smc_call[];
extern const Step svc_trap[], hvc_trap[], smc_trap[], eret_trap[];
extern const Step undefined[], id_read[], wfi_trap[], fp_trap[], sve_trap[];
extern const Step sme_trap[], pac_trap[], mops_mismatch[], gcsstr_trap[];
extern const Step illegal_return_el1[], illegal_return_el2[];
extern const Step illegal_return_el3[];
extern const Step brk[], breakpoint[], step_op[], step_branch[], step_at_once[];
extern const Step step_in_place[], step_exclusive[], step_svc[], step_fault[];
extern const Step watchpoint[], misaligned_pc[], misaligned_data[];
extern const Step fetch_fault[], fetch_fault_at_once[], missing_bti[];
extern const Step load_fault[], store_fault[], vncr_fault[];
extern const Step bad_autia[], bad_braa[], bad_brabz[], bad_blraa[];
extern const Step bad_blraaz[], bad_retaa[], bad_eretaa[];
extern const Step gcs_bad_ret[], gcs_bad_retaa[], gcs_bl_fault[];
extern const Step gcs_blr_fault[], gcs_blraa_fault[], gcs_ret_fault[];
extern const Step gcs_exlock[];
extern const Step irq_unmasked[], fiq_unmasked[], serror_unmasked[];
extern const Step irq_at_once[], fiq_at_once[];

#endif
