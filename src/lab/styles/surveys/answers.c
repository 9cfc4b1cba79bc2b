#include "lab/styles/surveys/answers.h"
#include "lab/platform/extras.h"
#include "runtime/base/sort.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct entry {
    int question, player;
    const char *answer;
    double number; /* Infinite for words. */
} entry;

typedef struct sorter {
    const us_dataset *dataset;
    int *player_of; /* For each run, and then each response. */
    int player_count;
    int *marks; /* For each player. */
    entry *entries;
    size_t count;
    us_pool *pool;
} sorter;

static int in_order(const void *first, const void *second) {
    const entry *a = first, *b = second;
    if (a->question != b->question)
        return a->question - b->question;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : us_caseless_compare(a->answer, b->answer);
}

static bool number_players(sorter *s, const us_responses *responses, us_surveys *out,
                           us_error *error) {
    int runs = s->dataset->run_count, count = runs + (int)responses->count;
    const char **names = US_NEW(s->pool, const char *, count, error);
    s->player_of = US_NEW(s->pool, int, count, error);
    s->marks = US_NEW(s->pool, int, count, error);
    if (!names || !s->player_of || !s->marks)
        return false;
    for (int i = 0; i < count; i++)
        names[i] = i < runs ? s->dataset->runs[i].player : responses->of[i - runs].player;
    if (!us_number_names(names, count, s->player_of, &s->player_count, error))
        return false;
    for (int i = 0; i < count; i++)
        s->marks[s->player_of[i]] |= i < runs ? 1 : 2;
    for (int i = 0; i < runs; i++)
        out->silent += s->marks[s->player_of[i]] == 1;
    for (int player = 0; player < s->player_count; player++)
        out->strangers += s->marks[player] == 2;
    return out->silent < runs || US_FAIL(error,
                                         "no player in the surveys has a run; the first is "
                                         "\"%.60s\", and the runs' first \"%.60s\"",
                                         responses->of[0].player, s->dataset->runs[0].player);
}

static bool list_entries(sorter *s, const us_responses *responses, us_surveys *out,
                         us_error *error) {
    s->entries = US_NEW(s->pool, entry, responses->count, error);
    out->questions = US_NEW(s->pool, us_question, US_MOST_QUESTIONS, error);
    if (!s->entries || !out->questions)
        return false;
    for (size_t i = 0; i < responses->count; i++) {
        const us_response *r = &responses->of[i];
        int question = 0, player = s->player_of[s->dataset->run_count + i];
        while (question < out->count &&
               us_caseless_compare(out->questions[question].text, r->question) != 0)
            question++;
        if (question == US_MOST_QUESTIONS)
            return US_FAIL(error, "there are more than %d questions; keep those that matter",
                           US_MOST_QUESTIONS);
        if (question == out->count)
            out->questions[out->count++].text = r->question;
        char *end;
        double number = strtod(r->answer, &end);
        if (s->marks[player] & 1)
            s->entries[s->count++] =
                (entry){question, player, r->answer,
                        end > r->answer && isfinite(number) ? number : INFINITY};
    }
    us_stable_sort(s->entries, s->count, sizeof *s->entries, in_order);
    return true;
}

/* A question with too many answers, all of them numbers, gets up to four bands of about as many
 * each. */
static bool band_numbers(sorter *s, entry *from, entry *to, us_error *error) {
    int distinct = 1;
    for (const entry *e = from + 1; e < to; e++)
        distinct += e->number != e[-1].number;
    for (int left = 4; distinct > US_MOST_ANSWERS && isfinite(to[-1].number) && from < to; left--) {
        entry *end = from + (to - from + left - 1) / left;
        while (end < to && end->number == end[-1].number)
            end++;
        enum { SIZE = 48 };
        char *label = US_NEW(s->pool, char, SIZE, error);
        if (!label)
            return false;
        snprintf(label, SIZE, "%g to %g", from->number, end[-1].number);
        for (double least = from->number; from < end; from++)
            *from = (entry){from->question, from->player, label, least};
    }
    return true;
}

static bool describe(sorter *s, const entry *from, const entry *to, us_answer *answer,
                     us_error *error) {
    const us_dataset *dataset = s->dataset;
    *answer = (us_answer){.text = from->answer};
    memset(s->marks, 0, s->player_count * sizeof *s->marks);
    for (; from < to; from++)
        answer->players += !s->marks[from->player]++;
    int runs = 0;
    for (int i = 0; i < dataset->run_count; i++)
        if (s->marks[s->player_of[i]]) {
            answer->runs_in[dataset->styles->of_run[i]]++;
            runs++;
        }
    for (int m = 0; m < dataset->list.count; m++) {
        double *values = US_NEW(s->pool, double, runs, error);
        if (!values)
            return false;
        int count = 0;
        for (int i = 0; i < dataset->run_count; i++)
            if (s->marks[s->player_of[i]] && !isnan(dataset->measures[i].of[m]))
                values[count++] = dataset->measures[i].of[m];
        answer->measures[m] = us_distribution_of(values, count);
    }
    return true;
}

bool us_surveys_of(const us_dataset *dataset, const us_responses *responses, us_surveys *out,
                   us_pool *pool, us_error *error) {
    *out = (us_surveys){.list = &dataset->list};
    sorter s = {.dataset = dataset, .pool = pool};
    if (!number_players(&s, responses, out, error) || !list_entries(&s, responses, out, error))
        return false;
    for (size_t from = 0, to = 0; from < s.count; from = to) {
        while (to < s.count && s.entries[to].question == s.entries[from].question)
            to++;
        if (!band_numbers(&s, s.entries + from, s.entries + to, error))
            return false;
    }
    for (const entry *from = s.entries, *end = from + s.count, *to = from; from < end; from = to) {
        us_question *question = &out->questions[from->question];
        bool free_text = question->answer_count == US_MOST_ANSWERS;
        while (to < end && (free_text ? to->question == from->question : in_order(to, from) == 0))
            to++;
        if (free_text)
            question->answer_count = 0;
        else if (!describe(&s, from, to, &question->answers[question->answer_count++], error))
            return false;
    }
    return true;
}
