/* Loads a log as every command does, and prints its samples and the seconds that this took. */
#include "clock.h"
#include "lab/dataset/inputs.h"
#include "lab/dataset/load.h"

int main(int count, char **words) {
    us_inputs inputs;
    us_error error;
    double start = now();
    bool ok = us_inputs_load(&inputs, &(us_input_settings){0}, (us_paths){0},
                             (us_paths){(const char **)words + 1, count - 1}, false, &(us_work){0},
                             &error);
    double seconds = now() - start;
    size_t samples = 0;
    for (size_t i = 0; i < inputs.recordings.count; i++)
        samples += inputs.recordings.runs[i].path.count;
    if (ok)
        printf("%zu %.3f\n", samples, seconds);
    else
        fprintf(stderr, "%s\n", error.message);
    us_inputs_free(&inputs);
    return !ok;
}
