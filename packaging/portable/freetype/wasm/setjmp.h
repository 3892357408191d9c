/* WASI has no setjmp. Of the modules in use, only the check of a character map jumps, and no_jumps.h makes
 * that return instead. */
#pragma once

typedef int jmp_buf[1];

#define setjmp(buffer) 0
#define longjmp(buffer, value) __builtin_trap()
