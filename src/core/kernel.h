/*
 * A kernel is written once and compiled for each instruction set.
 *
 * On x86-64 the build compiles every file named *_kernel.c twice: plain, and with AVX2, BMI2 and POPCNT.
 * Elsewhere it is compiled once (for WebAssembly, with __wasm_simd128__). A kernel file exports only names
 * wrapped in KERNEL, and its header declares them for all sets:
 *
 *     KERNEL_DECLARE(void, fill, (uint8_t *values, size_t count));    in the header
 *     void KERNEL(fill)(uint8_t *values, size_t count) { ... }        in the kernel file
 *     KERNEL_FOR(job, fill)(values, count);                           in a caller
 */
#ifndef JOCUS_CORE_KERNEL_H
#define JOCUS_CORE_KERNEL_H

#include "core/job.h"

#ifdef JOCUS_KERNEL_AVX2
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_plain
#endif

#ifdef JOCUS_HAS_AVX2
#define KERNEL_DECLARE(result, name, parameters)                                                             \
    result name##_plain parameters;                                                                          \
    result name##_avx2 parameters
#define KERNEL_FOR(job, name) ((job)->budget->cpu == CPU_AVX2 ? name##_avx2 : name##_plain)
#else
#define KERNEL_DECLARE(result, name, parameters) result name##_plain parameters
#define KERNEL_FOR(job, name) ((void)(job), name##_plain)
#endif

/* The best set that both this build and this processor have. */
static inline enum cpu best_cpu(void)
{
#ifdef JOCUS_HAS_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return CPU_AVX2;
    }
#endif
    return CPU_PLAIN;
}

#endif
