#include "juggle/search/tree/outlook.h"

/* Notes a hop both ways: among the successors of `from_row`, and the predecessors of `to_row`. */
static void join(const struct outlook *outlook, uint64_t *rows, size_t from_row, size_t to_row, uint32_t from,
                 uint32_t to)
{
    rows[2 * from_row * outlook->words + to / 64] |= UINT64_C(1) << (to % 64);
    rows[(2 * to_row + 1) * outlook->words + from / 64] |= UINT64_C(1) << (from % 64);
}

bool outlook_begin(struct job *job, struct outlook *outlook, const struct maze *maze)
{
    *outlook = (struct outlook){.ring_words = ((size_t)maze->ring_count + 63) / 64};
    outlook->bit_of = job_alloc(job, maze->vertex_count, sizeof *outlook->bit_of);
    for (uint32_t vertex = 0; outlook->bit_of && vertex < maze->vertex_count; vertex++) {
        uint32_t ring = maze->ring_of[vertex];
        size_t plane = vertex - maze->first_vertex[ring];
        outlook->bit_of[vertex] = (uint32_t)(plane * outlook->ring_words * 64 + ring);
        outlook->planes = plane < outlook->planes ? outlook->planes : plane + 1;
    }
    outlook->words =
        (outlook->planes * outlook->ring_words + OUTLOOK_BLOCK - 1) / OUTLOOK_BLOCK * OUTLOOK_BLOCK;
    size_t row_size = 2 * outlook->words * sizeof(uint64_t);
    outlook->vertex_rows = job_alloc_aligned(job, outlook->words * 64, row_size);
    outlook->ring_rows = job_alloc_aligned(job, maze->ring_count, row_size);
    outlook->support = job_alloc_aligned(job, 1, row_size);
    for (uint32_t vertex = 0; job_ok(job) && vertex < maze->vertex_count; vertex++) {
        const struct maze_hop *end = maze->hops.items + maze->first_hop[vertex + 1];
        for (const struct maze_hop *hop = maze->hops.items + maze->first_hop[vertex];
             hop < end && hop->steps == 1; hop++) {
            uint32_t from = outlook->bit_of[vertex];
            uint32_t to = outlook->bit_of[hop->to];
            join(outlook, outlook->vertex_rows, from, to, from, to);
            if (hop->ring != maze->ring_of[vertex]) {
                join(outlook, outlook->ring_rows, maze->ring_of[vertex], hop->ring, from, to);
            }
        }
    }
    return job_ok(job);
}
