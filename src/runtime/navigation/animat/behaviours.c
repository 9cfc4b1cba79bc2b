#include "runtime/navigation/animat/behaviours.h"

#include "runtime/base/maths.h"

#include <string.h>

const char *const us_behaviour_names[] = {"steer", "brake", "wall", "seek", "flee", NULL};
const char *const us_cue_names[] = {"whisker", "turn", "speed",  "bumps",    "length",   "angle",
                                    "bearing", "side", "offset", "distance", "previous", NULL};

/* For each behaviour: its counts of inputs and units, three numbers an input, the weights. */
static const us_saved_kind saved = {"USab", 1, true, "a model of the animat's behaviours"};
enum { MOST_NUMBERS = US_BEHAVIOUR_COUNT * (2 + 3 * US_MOST_INPUTS + US_MOST_WEIGHTS) };

static const float heaviest_weight = 1000;

us_bytes us_built_in_behaviours(void) {
    static const unsigned char bytes[] = {
#include "behaviours.inc"
    };
    return (us_bytes){bytes, sizeof bytes};
}

bool us_behaviour_add_input(us_behaviour *net, int role, us_net_input input, us_error *error) {
    if (net->inputs == US_MOST_INPUTS)
        return US_FAIL(error, "there are more than %d inputs; remove some", US_MOST_INPUTS);
    if (us_is_parasite(role) ? input.cue == US_CUE_WHISKER : input.cue >= US_CUE_LENGTH)
        return US_FAIL(error, "%s is a %s, and the input \"%s\" is for %s",
                       us_behaviour_names[role], us_is_parasite(role) ? "parasite" : "host",
                       us_cue_names[input.cue], us_is_parasite(role) ? "hosts" : "parasites");
    if (input.cue == US_CUE_WHISKER &&
        !(fabsf(input.angle) <= 180 && input.range >= 0.1f && input.range <= 4))
        return US_FAIL(error, "a whisker's angle is from -180 to 180 degrees, and its range from "
                              "0.1 to 4 paces");
    input.direction = us_direction(input.angle);
    net->input[net->inputs++] = input;
    return true;
}

float us_behaviour_output(const us_behaviour *net, const float *inputs) {
    int hidden = net->hidden;
    const float *biases = net->weights + (ptrdiff_t)net->inputs * hidden, *out = biases + hidden;
    float sums[US_MOST_HIDDEN], total = out[hidden];
    for (int h = 0; h < hidden; h++)
        sums[h] = biases[h];
    for (int i = 0; i < net->inputs; i++)
        for (int h = 0; h < hidden; h++)
            sums[h] += net->weights[i * hidden + h] * inputs[i];
    for (int h = 0; h < hidden; h++)
        sums[h] = out[h] * sums[h] / (1 + fabsf(sums[h]));
    for (int h = 0; h < hidden; h++)
        total += sums[h];
    return total;
}

size_t us_behaviours_save(const us_behaviours *behaviours, void *bytes, size_t capacity) {
    double numbers[MOST_NUMBERS], *at = numbers;
    for (const us_behaviour *net = behaviours->of; net < behaviours->of + US_BEHAVIOUR_COUNT;
         net++) {
        *at++ = net->inputs;
        *at++ = net->hidden;
        for (const us_net_input *input = net->input; input < net->input + net->inputs; input++) {
            *at++ = input->cue;
            *at++ = input->angle;
            *at++ = input->range;
        }
        for (int i = 0; i < us_behaviour_weights(net); i++)
            *at++ = net->weights[i];
    }
    return us_saved_write(&saved, numbers, (size_t)(at - numbers), bytes, capacity);
}

bool us_are_saved_behaviours(us_bytes bytes) {
    return bytes.at && bytes.size >= 4 && memcmp(bytes.at, saved.tag, 4) == 0;
}

static bool read_behaviour(us_saved_reader *r, us_behaviour *net, int role) {
    int inputs = us_saved_whole(r, 0, US_MOST_INPUTS);
    net->hidden = us_saved_whole(r, 0, US_MOST_HIDDEN);
    for (int i = 0; i < inputs; i++) {
        us_net_input input = {.cue = us_saved_whole(r, 0, US_CUES - 1)};
        input.angle = (float)us_saved_real(r, 180);
        input.range = (float)us_saved_real(r, 4);
        if (!us_behaviour_add_input(net, role, input, NULL))
            return false;
    }
    for (int i = 0; i < us_behaviour_weights(net); i++)
        net->weights[i] = (float)us_saved_real(r, heaviest_weight);
    return !r->failed;
}

bool us_behaviours_load(us_behaviours *behaviours, us_bytes bytes, us_error *error) {
    us_behaviours read = {0};
    us_saved_reader r = {.kind = &saved, .bytes = bytes};
    if (!us_saved_open(&saved, bytes, &r.count, error))
        return false;
    for (int role = 0; role < US_BEHAVIOUR_COUNT; role++)
        if (!read_behaviour(&r, &read.of[role], role))
            return US_FAIL(error, "this is %s that was damaged; restore a copy", saved.noun);
    *behaviours = read;
    return true;
}
