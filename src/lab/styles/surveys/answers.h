/* Runs sorted by what their players answered (Zini, 4.5). */
#pragma once

#include "lab/dataset/dataset.h"
#include "lab/maths/statistics.h"
#include "lab/study/store/responses.h"

/* A question with more is taken for free text. */
enum { US_MOST_ANSWERS = 12, US_MOST_QUESTIONS = 100 };

typedef struct us_answer {
    const char *text;
    int players;
    int runs_in[US_MOST_STYLES];
    us_distribution measures[US_MOST_MEASURES]; /* Over the runs of those players. */
} us_answer;

typedef struct us_question {
    const char *text;
    us_answer answers[US_MOST_ANSWERS]; /* Numbers by size, and then words. */
    int answer_count;                   /* 0 for free text. */
} us_question;

typedef struct us_surveys {
    const us_measure_list *list;
    us_question *questions; /* In the order in which they first come. */
    int count;
    int strangers; /* Players who answered and have no run. */
    int silent;    /* Runs whose players did not answer. */
} us_surveys;

/* The dataset must be analysed. A player who gave several answers counts for each. */
bool us_surveys_of(const us_dataset *dataset, const us_responses *responses, us_surveys *out,
                   us_pool *pool, us_error *error);
