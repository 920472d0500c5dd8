/* Debian builds 128-bit arithmetic with the stack protector, whose two symbols its wasi-libc lacks. */
#include <stdint.h>

const uintptr_t __stack_chk_guard = 0xff0a0d00;

void __stack_chk_fail(void)
{
    __builtin_trap();
}
