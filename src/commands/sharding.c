#include "commands/sharding.h"

#include "core/number.h"

#include <string.h>

const struct parameter SHARD_PARAMETERS[] = {
    {"shard",
     "I/N",
     0,
     {"do part I of N; `jocus merge` joins the parts' JSON",
      "выполнить часть I из N; JSON всех частей объединяет `jocus merge`"}},
    {0},
};

bool call_shard(const struct call *call, struct shard *shard)
{
    *shard = (struct shard){0};
    if (!call_has(call, "shard")) {
        return true;
    }
    struct source source = call_source(call, "shard");
    size_t slash = strcspn(source.bytes, "/");
    int64_t index = 0;
    int64_t count = 0;
    if (slash == source.size || number_read(source.bytes, slash, &index) != NUMBER_READ ||
        number_read(source.bytes + slash + 1, source.size - slash - 1, &count) != NUMBER_READ || index < 1 ||
        index > count) {
        return job_fail_at(call->job, JOCUS_BAD_INPUT, &source, (struct span){0, source.size},
                           SAY("A shard is written I/N, with I from 1 to N, such as 3/64",
                               "Часть записывается как I/N, где I от 1 до N, например 3/64"));
    }
    if (count > MOST_SHARDS) {
        return job_fail_at(
            call->job, JOCUS_LIMIT, &source, (struct span){slash + 1, source.size},
            SAY("There may be at most {0} shards", "Частей может быть не больше {0}", NUMBER(MOST_SHARDS)));
    }
    *shard = (struct shard){(uint32_t)index, (uint32_t)count};
    return true;
}

static void add_parameter(struct text *question, const struct call *call, const struct parameter *parameter)
{
    size_t count = 0;
    const char **values = call_all(call, parameter->name, &count);
    for (size_t i = 0; values && i < count; i++) {
        if (!(parameter->traits & POSITIONAL)) {
            text_format(question, " --%s", parameter->name);
        }
        if (parameter->value) {
            text_format(question, " %s", values[i]);
        }
    }
}

const char *call_question(const struct call *call)
{
    struct text question = text_new(call->job);
    text_add(&question, call->command->name);
    const struct parameter *const *tables = call->command->parameters;
    for (size_t i = 0; i < COUNT_OF(call->command->parameters) && tables[i]; i++) {
        for (const struct parameter *own = tables[i]; tables[i] != SHARD_PARAMETERS && own->name; own++) {
            if (!(own->traits & SELECTS)) {
                add_parameter(&question, call, own);
            }
        }
    }
    return text_string(&question);
}

void shard_report(const struct call *call, struct shard shard, const struct shard_form *form)
{
    struct report *report = call->report;
    if (shard.count == 0) {
        return;
    }
    data_object(report, "shard");
    data_number(report, "index", shard.index);
    data_number(report, "of", shard.count);
    data_string(report, "version", JOCUS_VERSION);
    data_string(report, "question", form->question);
    if (form->division) {
        data_string(report, "division", form->division);
    }
    data_array(report, "sum");
    for (size_t i = 0; form->sum && form->sum[i]; i++) {
        data_string(report, NULL, form->sum[i]);
    }
    data_end(report);
    if (form->join) {
        data_string(report, "join", form->join);
    }
    if (form->greatest) {
        data_string(report, "greatest", form->greatest);
    }
    if (form->runs) {
        data_numbers(report, "runs", form->runs->items, form->runs->count);
    }
    data_end(report);
}
