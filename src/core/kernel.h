/*
 * A kernel is written once and compiled for each instruction set.
 *
 * On x86-64 the build compiles every file named *_kernel.c three times: plain; with AVX2, BMI2 and POPCNT,
 * where JOCUS_KERNEL_AVX2 is defined; and with the AVX-512 of Ice Lake and Zen 4 on top of those, where
 * JOCUS_KERNEL_AVX512 is defined too. Elsewhere it is compiled once (for WebAssembly, with __wasm_simd128__).
 * A kernel file exports only names wrapped in KERNEL, and its header declares them for all sets:
 *
 *     KERNEL_DECLARE(void, fill, (uint8_t *values, size_t count));    in the header
 *     void KERNEL(fill)(uint8_t *values, size_t count) { ... }        in the kernel file
 *     KERNEL_FOR(job, fill)(values, count);                           in a caller
 */
#ifndef JOCUS_CORE_KERNEL_H
#define JOCUS_CORE_KERNEL_H

#include "core/job.h"

#if defined(JOCUS_KERNEL_AVX512)
#define KERNEL(name) name##_avx512
#elif defined(JOCUS_KERNEL_AVX2)
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_plain
#endif

#ifdef JOCUS_X86_KERNELS
#define KERNEL_DECLARE(result, name, parameters)                                                             \
    result name##_plain parameters;                                                                          \
    result name##_avx2 parameters;                                                                           \
    result name##_avx512 parameters
#define KERNEL_FOR(job, name)                                                                                \
    ((job)->budget->cpu == CPU_AVX512 ? name##_avx512                                                        \
     : (job)->budget->cpu == CPU_AVX2 ? name##_avx2                                                          \
                                      : name##_plain)
#else
#define KERNEL_DECLARE(result, name, parameters) result name##_plain parameters
#define KERNEL_FOR(job, name) ((void)(job), name##_plain)
#endif

/* The best set that both this build and this processor have. */
static inline enum cpu best_cpu(void)
{
#ifdef JOCUS_X86_KERNELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                      __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq") &&
                      __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("gfni");
        return avx512 ? CPU_AVX512 : CPU_AVX2;
    }
#endif
    return CPU_PLAIN;
}

/* The sets that can run here, one after another and round again: for tests, which must try each. */
static inline enum cpu cpu_in_turn(int turn)
{
    return (enum cpu)(turn % ((int)best_cpu() + 1));
}

#endif
