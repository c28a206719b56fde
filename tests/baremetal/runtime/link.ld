/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code and data get a 2 MiB block each, so that they can differ in rights. */
ENTRY(_start)
PHDRS { text PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); }
SECTIONS
{
    . = 0x40200000;
    .text : { *(.text.start) *(.text*) *(.rodata*) } :text
    . = 0x40400000;
    .data : { *(.data*) } :data
    .bss : { *(.bss*) *(COMMON) } :data
    image_size = . - _start;
    /DISCARD/ : { *(.note*) *(.eh_frame*) *(.comment) }
}
