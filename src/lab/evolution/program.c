#include "lab/evolution/program.h"

#include "lab/platform/machine.h"
#include "lab/programs/protocol.h"
#include "runtime/base/maths.h"

#include <stdio.h>
#include <stdlib.h>

static bool begin(void *self, const us_problem *problem, us_error *error) {
    us_outside_optimiser *o = self;
    us_program_free(&o->program);
    o->problem = *problem;
    if (!us_program_start(&o->program, o->sandbox,
                          &(us_launch){o->external->folder, "./run", false}, error))
        return false;
    us_json_write(&o->program.unsent,
                  json_pack("{ss si si sf sf si si}", "type", "problem", "protocol",
                            US_PROTOCOL_VERSION, "genes", problem->genes, "low", problem->low,
                            "high", problem->high, "evaluations", problem->evaluations, "seed",
                            (int)(problem->seed >> 40)),
                  false);
    return true;
}

static bool take_candidates(us_outside_optimiser *o, const json_t *rows, us_error *reason) {
    size_t genes = o->problem.genes;
    o->count = (int)US_MIN(json_array_size(rows), (size_t)o->problem.evaluations);
    bool ok = o->count > 0;
    if (ok && !us_grow(&o->genes, &o->capacity, o->count * genes, sizeof *o->genes, reason))
        return false;
    for (size_t i = 0; ok && i < o->count * genes; i++) {
        const json_t *row = json_array_get(rows, i / genes), *gene = json_array_get(row, i % genes);
        ok = json_array_size(row) == genes && json_is_number(gene);
        o->genes[i] = US_CLAMP(json_number_value(gene), o->problem.low, o->problem.high);
    }
    return ok || US_FAIL(reason,
                         "its answer must be {\"candidates\": [[...], ...]}, with one or more "
                         "lists of %zu numbers",
                         genes);
}

static bool propose(void *self, const double *costs, us_candidates *next, us_error *error) {
    us_outside_optimiser *o = self;
    us_program *program = &o->program;
    if (costs) {
        us_program_expect_silence(program);
        us_json_write(
            &program->unsent,
            json_pack("{ss so}", "type", "costs", "costs", us_json_figures(costs, o->count)),
            false);
    }
    us_span line;
    us_error reason;
    json_t *answer = NULL;
    char what[64];
    snprintf(what, sizeof what, "did not answer within %g s", (double)o->sandbox->limits.start);
    if (!us_program_listen(program, us_machine_seconds() + o->sandbox->limits.start, &line))
        us_program_blame_silence(program, what);
    else if (!(answer = us_protocol_parse(line, &reason)) ||
             !take_candidates(o, json_object_get(answer, "candidates"), &reason))
        us_program_blame(program, US_NONSENSE, "%s", reason.message);
    us_process_freeze(&program->process, true);
    json_decref(answer);
    *next = (us_candidates){o->genes, o->count};
    if (!program->fault)
        return true;
    us_program_end(program);
    us_warn_of_output(o->sandbox->work, o->external->path, &program->errors);
    return US_FAIL(error, "%s: %s", o->external->path, program->reason.message);
}

us_optimiser us_outside_optimiser_of(us_outside_optimiser *outside) {
    return (us_optimiser){outside, begin, propose};
}

void us_outside_optimiser_free(us_outside_optimiser *outside) {
    us_program_free(&outside->program);
    free(outside->genes);
    *outside = (us_outside_optimiser){0};
}
