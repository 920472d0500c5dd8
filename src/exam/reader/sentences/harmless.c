/* The forms of text that cannot change a game. */
#include "exam/reader/sentences/harmless.h"

#include <string.h>

/* A text has the form if it holds a token of each of `needs`, and no strong one but those and `allows`. */
struct form {
    const char *needs[3];
    const char *allows;
};

#define MARKS "furniture=|furniture=button|furniture=address|variant|numero|task|solution|legal"
#define CAPTION_WORDS                                                                                             \
    MARKS                                                                                                         \
    "|furniture|unknown=|unknown=sign|variable|ordinal|marker|slash|percent|and|all|different|begin|part|answer|" \
    "describing|notation|word|spelling|strategy|winning"
#define COUNTED_WORDS "item|pair|position|size|figure|value|result|just|exactly|own"

static const struct form CAPTIONS[] = {
    /* "Информатика. 11 класс. Вариант 3", "Источник: досрочная волна", "1 балл за каждое задание". */
    {{MARKS}, CAPTION_WORDS "|number|each|get|stock|max=noun"},
    /* "Приведём другое решение на языке Python". */
    {{"solution", "other", "furniture=latin"}, "write|spelling"},
    /* What is left of markup. */
    {{"furniture=latin"}, "percent|slash|unknown=sign"},
    /* "Ваш ответ", "Решили 51%". */
    {{"answer|percent"}, "number"},
    /* "Сообщить об ошибке", "Добавить в избранное", "Статус задания: не решено". */
    {{"furniture=button"},
     CAPTION_WORDS "|unknown=verb|number|sign|plus|mistake|verb=add|verb=skip|verb=go|not|previous|end|use"},
    /* "Предыдущая задача", "Следующее задание →", "Нашли ошибку в задании? Напишите нам". */
    {{"task", "previous|following|mistake"}, "verb=go|write|unknown="},
    /* "Верно! +1 балл". */
    {{"plus", "number", "furniture="}, ""},
    /* "Копирование без письменного разрешения не допускается". */
    {{"legal"}, CAPTION_WORDS "|get|or|not|cannot|forbidden|without|can|use|must=bound"},
    {{"legal", "number", "all"}, CAPTION_WORDS "|get|can"},
};

static const struct form OPENINGS[] = {
    /* "Теория игр: две убывающие кучи", "Разбираем задание 19". */
    {{MARKS "|furniture|unknown|scenery"},
     CAPTION_WORDS "|unknown=verb|number|plus|heap|heaps|descending|ascending|get"},
    /* "Вариант 3. Ваня Иванов". */
    {{"variant", "number"}, "name|unknown=|unknown=verb"},
    /* "Здравствуйте! Не понимаю, как решать 19 и 20, кто может помочь?" */
    {{MARKS "|unknown|scenery"},
     CAPTION_WORDS
     "|unknown=verb|number=19|number=20|number=21|not|cannot|can|who|what|define|describe|perform|"
     "ask|get|but|or|because|so|anew"},
};

#define WHATEVER_IS_PLAYED "any=|each|all|always|regardless|nor|perfect"
#define STRATEGY_WORDS                                                                                       \
    "define|strategy|winning|win|if|when|can|chance|move|action|reply|answer|rival|what|and|so|get|reach|"   \
    "use|choose|notation|must|" WHATEVER_IS_PLAYED
#define TREE_WORDS "describe|describing|again|strategy|winning|win|move|and|or|all|each|always|can|get"

static const struct form ASIDES[] = {
    /* "Игрок имеет выигрышную стратегию, если он может выиграть при любых ходах противника". */
    {{"strategy|define", "win", WHATEVER_IS_PLAYED}, STRATEGY_WORDS},
    /* "Позицию назовём проигрышной, если любой ход ведёт в выигрышную". */
    {{"define", "position", "lose"}, STRATEGY_WORDS "|otherwise"},
    /* "Стратегия — это правило, указывающее игроку ход". */
    {{"strategy", "rule"}, "define|ask=|what|move|must|always|choose|each"},
    /* "Описать стратегию — значит указать ход в любой ситуации", "в описание не следует включать…" */
    {{"describing", "strategy"}, STRATEGY_WORDS "|" TREE_WORDS "|ask=|write|must|several|not|cannot"},
    /* "Ход назовём неудачным, если после него соперник может выиграть" is what the word means anyway. */
    {{"bad|bad_move", "rival"}, "define|move|if|when|after|can|chance|get|win|at_once|any="},
    /* "Позицию будем записывать парой чисел (a, b)". */
    {{"define|write", "position", "pair|tuple"}, "variable|and|heap|heaps|ordinal|respectively"},
    {{"define", "position", "number=3"}, ""},
    /* "Простое число делится только на 1 и на себя", "единица простым не считается". */
    {{"test=prime(@)", "divisor|test=@ % 1 == 0"}, "define|number=1|number=2|test=@ > 1|and|if|different"},
    {{"number=1", "test=not (prime(@))"}, ""},
    {{"number=1", "test=prime(@)", "not"}, ""},
    /* "Позиции (K, S) и (S, K) считаются различными". */
    {{"tuple", "different", "count_as"}, "and|constraint|if"},
    /* "В заданиях используются следующие понятия". */
    {{"define", "task"}, "use"},
    /* "Выигрышная стратегия (часть 2)"; or the tail of a sentence that a page has cut. */
    {{"winning", "strategy", "part"}, "number"},
    {{"winning", "strategy"}, "describing|or"},
    /* "Не забудьте перенести ответы в бланк № 1". */
    {{"forget", "verb=shift", "answer"}, "not|all|notation|numero|number|and|furniture"},
    /* "Задачу можно решить вручную или написав программу". */
    {{"task", "perform", "can"}, "or|and|describing|spelling|use"},
    /* "Партией называется последовательность ходов от начала до конца игры". */
    {{"define", "game", "notation"}, "move|start|begin|upto|end"},
    /* "Позицией будем называть количество камней в куче". */
    {{"define|write", "position", "size|pair"}, "heap=|heaps|notation|furniture="},
    /* "Выиграть за один ход — значит выиграть первым ходом". */
    {{"win=", "turns=1", "turn=1"}, "define"},
    /* "Правила одинаковы для всех трёх заданий", "во всех заданиях S — целое число". */
    {{"task", "rule", "equal|remain"}, "all|number=3"},
    {{"task", "whole", "figure"}, "all|variable|answer|number=1"},
    /* "Для решения можно написать программу". */
    {{"solution", "can", "describing"}, "or|and|write|spelling|use"},
    /* "Выполните три задания". */
    {{"perform"}, "again|task|number=3|number=2|and|answer|write"},
};

/* What a written problem wants beside its answer, and the answer's report or its tree shows anyway. */
static const struct form REQUESTS[] = {
    /* "Опишите стратегию Пети и укажите, какое наибольшее число ходов может потребоваться". */
    {{"describe"},
     TREE_WORDS "|name|whose|variable|heap|answer|ask|write|what|who|how_many|max|if|must|start|number=1|"
                "notation|word|spelling|everyone"},
    /* "Объясните, почему других значений нет". */
    {{"describe", "other", "not"}, "variable|answer"},
    /* "В узлах дерева — позиции; на рёбрах — ходы, которые переводят одну позицию в другую". */
    {{"describing"}, TREE_WORDS "|write|notation|heap|verb=go|number=1|start|perform|task|answer|solution"},
    /* "Ответ без обоснования не засчитывается". */
    {{"answer", "without", "describing"}, "not"},
    /* "Приведите дерево всех партий, возможных при этой стратегии". */
    {{"write", "again", "strategy"}, TREE_WORDS},
    {{"how_many", "game", "strategy"}, "winning"},
    /* "Каким должен быть первый ход выигрывающего игрока?", "Как он должен ходить?" */
    {{"what", "turn=1", "win"}, "must|winning"},
    {{"how", "move=verb|play", "win"}, "must|winning"},
    /* "Если Петя может выиграть несколькими способами, достаточно указать один ход". */
    {{"several", "sort", "unlimited"}, "if|variable|name|can|win|winning|ask|number=1|any|move"},
    /* "В каждом из заданий укажите, кто имеет выигрышную стратегию". */
    {{"each", "task", "who"}, "ask|winning|strategy|win|and|what|how_many|move"},
};

/* What is true of every such game. */
static const struct form TRUISMS[] = {
    /* "Оба игрока стремятся к победе". */
    {{"everyone", "to", "win="}, ""},
    /* "Игрокам всегда известно, сколько камней в куче". */
    {{"known", "player|everyone", "how_many"}, "always|heap=|heaps"},
    /* "Игрок обязан сделать ход, когда наступает его очередь". */
    {{"must=bound", "move", "queue"}, "when"},
    /* "За один ход выполняется только одно действие". */
    {{"turns=1|move", "number=1", "action"}, "can"},
    /* "Все камни одинаковые"; "число камней всегда целое". */
    {{"all", "item", "equal"}, ""},
    {{"always", "item", "whole"}, "heap="},
    /* "После окончания игры ходы не делаются". */
    {{"after", "end", "not"}, "move"},
};

static const struct form ANSWER_EXAMPLES[] = {
    /* "Например, если получились числа 15 и 8, запишите 8 15". */
    {{"example", "write|answer|spelling"},
     "if|suppose|get|number|variable|given|and|or|must|notation|through|running|without|so|ask"},
    /* "(например: 12 15)". */
    {{"example", "number"}, "and|or"},
    /* "Например, полное дерево игры не является верным ответом". */
    {{"example", "describing"}, "again|not|answer|task"},
};

static bool has_form(struct clause clause, const struct form *form)
{
    for (size_t i = 0; i < COUNT_OF(form->needs) && form->needs[i]; i++) {
        if (!clause_has(clause, form->needs[i])) {
            return false;
        }
    }
    for (struct token *token = NULL; (token = clause_stray(clause, form->allows)); clause.begin = token + 1) {
        bool is_needed = token_means(token, PUNCTUATION);
        for (size_t i = 0; i < COUNT_OF(form->needs) && form->needs[i]; i++) {
            is_needed |= token_means(token, form->needs[i]);
        }
        if (!is_needed) {
            return false;
        }
    }
    return true;
}

static bool has_any_form(struct clause clause, const struct form *forms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (has_form(clause, &forms[i])) {
            return true;
        }
    }
    return false;
}

/* "Московский центр качества образования": names alone, on a line with no full stop. */
static bool is_bare_name(struct clause clause)
{
    return clause.begin->starts_line && clause.begin->capital &&
           !clause_has(clause, "stop|be|have|do|play") &&
           has_form(clause, &(struct form){{"unknown=|scenery"}, "get|and"});
}

bool is_caption(struct clause clause, bool in_game)
{
    /* The official list of topics speaks of games, but of none in particular. */
    if (clause_has(clause_part(clause, clause.begin), "furniture=syllabus")) {
        return !clause_has(clause, "verb|scaling|name|whose|can|cannot|forbidden|not|if|test");
    }
    bool is_greeting = !in_game && !clause_has(clause, "number|ordinal");
    if (clause_has(clause,
                   is_greeting ? COUNTED_WORDS "|rule|count_as" : COUNTED_WORDS "|rule|count_as|player") ||
        (token_means(clause.begin, "furniture=latin") && token_means(clause.end - 1, "stop") && in_game)) {
        return false;
    }
    if (!in_game) {
        return has_any_form(clause, OPENINGS, COUNT_OF(OPENINGS)) ||
               has_any_form(clause, CAPTIONS, COUNT_OF(CAPTIONS));
    }
    /* "В демоверсии…" begins a sentence. */
    return (!token_means(clause.begin, "in|on|at|for") || clause_has(clause, "furniture=button")) &&
           (has_any_form(clause, CAPTIONS, COUNT_OF(CAPTIONS)) || is_bare_name(clause));
}

bool is_credit(struct clause clause, bool in_game)
{
    for (const struct token *token = clause.begin; token < clause.end; token++) {
        /* An initial may have been taken for a preposition, and a surname for anything. */
        if (!token->capital && !token_means(token, PUNCTUATION "|dash|unknown=|variable|and") &&
            !token_precedes(clause, token, "stop")) {
            return is_caption(clause, in_game);
        }
    }
    return clause_has(clause, "unknown|scenery|furniture") &&
           !clause_stray(clause, PUNCTUATION "|unknown=|variable|and|furniture|variant") &&
           !token_means(clause.end - 2, "stop");
}

struct token *find_telling_word(struct clause clause, bool in_game)
{
    /* "Игроки играют с камнями" may set a scene, but nothing later may speak of the stones. */
    bool sets_scene = !in_game && clause_has(clause, "play|be|have|board|player");
    return clause_find(clause, sets_scene ? "result|just|exactly|own"
                               : in_game  ? COUNTED_WORDS "|player|fresh|scenery"
                                          : COUNTED_WORDS);
}

struct clause find_idle_clause(struct clause clause)
{
    for (struct token *joint = NULL;
         (joint = clause_find(clause, "and|but|or|while|besides|if|when|open|semicolon"));
         clause.begin = joint + 1) {
        struct token *mark = clause_find((struct clause){joint + 1, clause.end}, PUNCTUATION);
        struct clause part = {joint + 1, mark ? mark : clause.end};
        bool goes_on = token_means(mark, "colon") ||
                       (token_means(mark, "comma") &&
                        token_precedes(clause, mark, "that|which|at|in|for|after|who|if|when|how|get"));
        /* "…, когда такая ситуация возможна" and "…, если они есть" only ask for a solution. */
        bool is_usual =
            token_means(joint, "if|when") && !clause_has(part, "item|size|figure|pair|whole|just|exactly");
        if (!goes_on && !is_usual && !clause_stray(part, "") &&
            clause_has(part, COUNTED_WORDS "|whole|rule|condition|case|moment|be|have|become|remain|do")) {
            return part;
        }
    }
    return (struct clause){0};
}

/* "…, если его противник может выиграть" is no definition of a win. */
static bool rival_leads(struct clause clause)
{
    struct token *rival = clause_find(clause, "rival=");
    return rival && clause_has(clause_part(clause, rival), "if") && !clause_has(clause, "bad|bad_move");
}

/* "Обоснуйте ответ и запишите наибольшее значение" asks for more than an argument. */
static bool picks_value(struct clause clause)
{
    struct token *size = clause_find(clause, "size|figure");
    return (clause_has(clause, "max") && !clause_has(clause, "move")) ||
           (size && token_precedes(clause, size, "value|variable")) ||
           (clause_has(clause, "what|how_many") && clause_has(clause, "variable|value")) ||
           token_means(clause_find(clause, "describe|ask|who"), "ask|who");
}

bool is_aside(struct clause clause)
{
    const struct token *tuple = clause_find(clause, "tuple");
    struct token *own = clause_find(clause, "own");
    if (clause_has(clause, "scenery") || (own && token_follows(clause, own, "any|each|all|since"))) {
        return false;
    }
    if (has_any_form(clause, TRUISMS, COUNT_OF(TRUISMS))) {
        return true;
    }
    if (has_any_form(clause, ASIDES, COUNT_OF(ASIDES))) {
        return !rival_leads(clause) && !clause_has(clause, "value") &&
               !(tuple && strpbrk(tuple->value, "0123456789"));
    }
    return has_any_form(clause, REQUESTS, COUNT_OF(REQUESTS)) &&
           !(clause_has(clause, "describe") && picks_value(clause));
}

bool shows_answer(struct clause clause)
{
    return has_any_form(clause, ANSWER_EXAMPLES, COUNT_OF(ANSWER_EXAMPLES));
}
