/* A job's memory: each block has a header that links it into the job's list and says what it was charged. */
#include "core/array.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

struct block {
    alignas(max_align_t) struct block *next;
    struct block **link; /* what points here */
    void *allocation;    /* what to free: the header itself, unless the block is over-aligned */
    size_t charged;
};

enum { WIDE_ALIGNMENT = 64 };

static void *refuse_by_budget(struct job *job)
{
    job_fail(job, JOCUS_LIMIT,
             SAY("This needs more than the {0} MB of memory allowed; --memory raises the limit.",
                 "Разрешённых {0} МБ памяти не хватает; предел можно поднять параметром --memory.",
                 NUMBER((job->budget->memory_limit + (1U << 20) - 1) >> 20)));
    return NULL;
}

static void *refuse_by_machine(struct job *job, size_t charged)
{
    job->budget->memory_used -= charged;
    job_fail(job, JOCUS_LIMIT, SAY("The computer ran out of memory.", "У компьютера закончилась память."));
    return NULL;
}

static bool charge(struct budget *budget, size_t bytes)
{
    if (bytes > budget->memory_limit ||
        (budget->failing_allocation && ++budget->allocations == budget->failing_allocation)) {
        return false;
    }
    if (atomic_fetch_add(&budget->memory_used, bytes) > budget->memory_limit - bytes) {
        budget->memory_used -= bytes;
        return false;
    }
    return true;
}

static bool size_with_header(size_t count, size_t size, size_t slack, size_t *total)
{
    return !__builtin_mul_overflow(count, size, total) &&
           !__builtin_add_overflow(*total, sizeof(struct block) + slack, total);
}

static void *link_block(struct block *block, struct block **link, struct block *next)
{
    block->link = link;
    block->next = next;
    *link = block;
    if (next) {
        next->link = &block->next;
    }
    return block + 1;
}

static void *allocate(struct job *job, size_t count, size_t size, size_t alignment)
{
    size_t total = 0;
    if (!size_with_header(count, size, alignment - 1, &total) || !charge(job->budget, total)) {
        return refuse_by_budget(job);
    }
    char *allocation = calloc(1, total);
    if (!allocation) {
        return refuse_by_machine(job, total);
    }
    size_t padding = (0 - (uintptr_t)(allocation + sizeof(struct block))) % alignment;
    struct block *block = (struct block *)(allocation + padding);
    block->allocation = allocation;
    block->charged = total;
    return link_block(block, &job->blocks, job->blocks);
}

void *job_alloc(struct job *job, size_t count, size_t size)
{
    return allocate(job, count, size, 1);
}

void *job_alloc_aligned(struct job *job, size_t count, size_t size)
{
    return allocate(job, count, size, WIDE_ALIGNMENT);
}

void *job_resize(struct job *job, void *memory, size_t count, size_t size)
{
    if (!memory) {
        return job_alloc(job, count, size);
    }
    struct block old = ((struct block *)memory)[-1];
    size_t total = 0;
    if (!size_with_header(count, size, 0, &total)) {
        return refuse_by_budget(job);
    }
    size_t growth = total > old.charged ? total - old.charged : 0;
    if (!charge(job->budget, growth)) {
        return refuse_by_budget(job);
    }
    struct block *block = realloc(old.allocation, total);
    if (!block) {
        return refuse_by_machine(job, growth);
    }
    job->budget->memory_used -= old.charged + growth - total;
    block->allocation = block;
    block->charged = total;
    return link_block(block, old.link, old.next);
}

char *job_copy(struct job *job, const void *bytes, size_t size)
{
    char *copy = job_alloc(job, size + 1, 1);
    if (copy && size > 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

void job_free(struct job *job, void *memory)
{
    if (!memory) {
        return;
    }
    struct block *block = (struct block *)memory - 1;
    *block->link = block->next;
    if (block->next) {
        block->next->link = block->link;
    }
    job->budget->memory_used -= block->charged;
    free(block->allocation);
}

void job_end(struct job *job)
{
    while (job->blocks) {
        job_free(job, job->blocks + 1);
    }
}

size_t job_memory_left(const struct job *job)
{
    size_t used = job->budget->memory_used;
    return used < job->budget->memory_limit ? job->budget->memory_limit - used : 0;
}

bool array_grow(struct job *job, void *items, size_t *capacity, size_t count, size_t more, size_t item_size)
{
    size_t needed = 0;
    if (__builtin_add_overflow(count, more, &needed)) {
        return refuse_by_budget(job);
    }
    /* Near the limit the spare room shrinks, so that it is not what exhausts the budget. */
    size_t spare = count / 2 + 16;
    size_t affordable = job_memory_left(job) / item_size / 4;
    size_t wanted = needed + (spare < affordable ? spare : affordable);
    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = job_resize(job, memory, wanted < needed ? needed : wanted, item_size);
    if (!memory) {
        return false;
    }
    memcpy(items, &memory, sizeof memory);
    *capacity = wanted;
    return true;
}
