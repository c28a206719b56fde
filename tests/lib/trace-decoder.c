/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decoding ETE's trace with OpenCSD */
#include <elf.h>
#include <stdbool.h>
#include "trace-decoder.h"

typedef struct Decoding {
    DecodedTrace trace;
    TraceElement next;          /* has the context so far */
} Decoding;

CodeImage load_code_image(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    const char *contents = g_mapped_file_get_contents(file);
    const Elf64_Ehdr *header = (const void *)contents;
    const Elf64_Phdr *segment = (const void *)(contents + header->e_phoff);

    while (segment->p_type != PT_LOAD) {
        segment++;
    }
    return (CodeImage) {
        segment->p_vaddr,
        g_bytes_new(contents + segment->p_offset, segment->p_filesz),
    };
}

static void take_context(TraceElement *next, const ocsd_pe_context *context)
{
    next->el = context->exception_level;
    next->is_secure = context->security_level == ocsd_sec_secure;
    next->is_aarch32 = !context->bits64;
    if (context->ctxt_id_valid) {
        next->context_id = context->context_id;
    }
    if (context->vmid_valid) {
        next->vmid = context->vmid;
    }
}

static void add_element(Decoding *d, const ocsd_generic_trace_elem *from)
{
    bool is_range = from->elem_type == OCSD_GEN_TRC_ELEM_INSTR_RANGE;
    TraceElement element = d->next;

    element.kind = is_range ? TRACE_RANGE : TRACE_EXCEPTION;
    element.start = is_range ? from->st_addr : 0;
    element.end = from->en_addr;
    element.detail = is_range ? from->last_instr_exec : from->exception_number;
    element.is_t32 = is_range && from->isa == ocsd_isa_thumb2;
    element.cycles = NO_CYCLE_COUNT;
    g_array_append_val(d->trace.elements, element);
    d->next.follows_gap = false;
}

static ocsd_datapath_resp_t on_element(const void *context,
                                       ocsd_trc_index_t index, uint8_t id,
                                       const ocsd_generic_trace_elem *from)
{
    Decoding *d = (Decoding *)context;
    GArray *elements = d->trace.elements;

    (void)id;
    switch (from->elem_type) {
    case OCSD_GEN_TRC_ELEM_PE_CONTEXT:
        take_context(&d->next, &from->context);
        break;
    case OCSD_GEN_TRC_ELEM_TRACE_ON:
        d->next.follows_gap = true;
        break;
    case OCSD_GEN_TRC_ELEM_INSTR_RANGE:
    case OCSD_GEN_TRC_ELEM_EXCEPTION:
        add_element(d, from);
        break;
    case OCSD_GEN_TRC_ELEM_CYCLE_COUNT:
        g_assert_cmpuint(elements->len, >, 0);
        g_array_index(elements, TraceElement, elements->len - 1).cycles =
            from->has_cc ? from->cycle_count : UNKNOWN_CYCLE_COUNT;
        break;
    case OCSD_GEN_TRC_ELEM_TIMESTAMP:
        g_array_append_val(d->trace.timestamps, from->timestamp);
        break;
    case OCSD_GEN_TRC_ELEM_NO_SYNC:
        g_assert_cmpuint(elements->len, ==, 0);
        break;
    case OCSD_GEN_TRC_ELEM_EXCEPTION_RET:
    case OCSD_GEN_TRC_ELEM_EO_TRACE:
        break;
    default:
        g_error("OpenCSD gives an element of type %d at byte %u",
                from->elem_type, (unsigned)index);
    }
    return OCSD_RESP_CONT;
}

DecodedTrace decode_trace(ocsd_ete_cfg config, const uint8_t *bytes,
                          size_t size, const CodeImage *images, size_t count)
{
    dcd_tree_handle_t tree = ocsd_create_dcd_tree(OCSD_TRC_SRC_SINGLE, 0);
    Decoding d = { .trace = {
        g_array_new(false, false, sizeof(TraceElement)),
        g_array_new(false, false, sizeof(uint64_t)),
    } };
    uint32_t taken = 0;
    unsigned char id;

    config.arch_ver = ARCH_AA64;
    config.core_prof = profile_CortexA;
    g_assert_cmpint(ocsd_dt_create_decoder(tree, OCSD_BUILTIN_DCD_ETE,
                                           OCSD_CREATE_FLG_FULL_DECODER,
                                           &config, &id), ==, OCSD_OK);
    ocsd_dt_set_gen_elem_outfn(tree, on_element, &d);
    for (const CodeImage *image = images; image < images + count; image++) {
        g_assert_cmpint(ocsd_dt_add_buffer_mem_acc(
                            tree, image->address, OCSD_MEM_SPACE_ANY,
                            g_bytes_get_data(image->bytes, NULL),
                            g_bytes_get_size(image->bytes)), ==, OCSD_OK);
    }
    if (size) {
        g_assert_cmpint(ocsd_dt_process_data(tree, OCSD_OP_DATA, 0, size, bytes,
                                             &taken), ==, OCSD_RESP_CONT);
    }
    g_assert_cmpuint(taken, ==, size);
    ocsd_dt_process_data(tree, OCSD_OP_EOT, 0, 0, NULL, NULL);
    ocsd_destroy_dcd_tree(tree);
    return d.trace;
}

void decoded_trace_clear(DecodedTrace *trace)
{
    g_array_unref(trace->elements);
    g_array_unref(trace->timestamps);
}
