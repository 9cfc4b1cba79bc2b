#include "support/support.h"

#include "lab/paths/hmm/chain.h"
#include "lab/paths/hmm/selection.h"

static const us_work work = {.threads = 2};

static us_hmm model_at(const char *key) {
    const json_t *json = json_object_get(reference("hmm"), key);
    return (us_hmm){3,
                    2,
                    numbers_at(json, "start"),
                    numbers_at(json, "transitions"),
                    numbers_at(json, "means"),
                    numbers_at(json, "variances")};
}

static us_sequences reference_sequences(void) {
    static us_sequence two[2];
    const double *samples = numbers_at(reference("hmm"), "samples");
    two[0] = (us_sequence){samples, 40};
    two[1] = (us_sequence){samples + 80, 30};
    return (us_sequences){two, 2, 2};
}

TEST(forward_and_viterbi_are_hmmlearns) {
    us_hmm model = model_at("before");
    double scores[2];
    int states[40];
    require(us_hmm_score(&model, reference_sequences(), scores, &work, NULL));
    require(us_hmm_decode(&model, reference_sequences().of[0], states, NULL));
    for (int i = 0; i < 2; i++)
        assert_near(scores[i], numbers_at(reference("hmm"), "scores")[i], 1e-9);
    for (int i = 0; i < 40; i++)
        assert_near(states[i], numbers_at(reference("hmm"), "viterbi")[i], 0);
}

TEST(baum_welch_is_hmmlearns) {
    us_hmm model = model_at("before"), expected = model_at("after");
    double score;
    require(us_hmm_train(&model, reference_sequences(), &(us_training){8, -INFINITY, 1e-9, NULL},
                         &score, &work, NULL));
    assert_near(score, json_number_value(json_object_get(reference("hmm"), "final_score")), 1e-8);
    for (int i = 0; i < 9; i++) {
        assert_near(model.start[i % 3], expected.start[i % 3], 1e-9);
        assert_near(model.transitions[i], expected.transitions[i], 1e-9);
        assert_near(model.means[i % 6], expected.means[i % 6], 1e-9);
        assert_near(model.variances[i % 6], expected.variances[i % 6], 1e-9);
    }
}

TEST(a_state_that_is_never_left_keeps_its_row) {
    us_hmm model = {2,
                    1,
                    (double[]){1, 0},
                    (double[]){0.5, 0.5, 0.3, 0.7},
                    (double[]){0, 100},
                    (double[]){1, 1}};
    us_sequence sequence = {(double[]){0, 0.5, -0.5, 100}, 4};
    double score;
    require(us_hmm_train(&model, (us_sequences){&sequence, 1, 1},
                         &(us_training){10, -INFINITY, 0.001, NULL}, &score, &work, NULL));
    assert_near(model.transitions[0], 2.0 / 3, 1e-9);
    assert_near(model.transitions[2], 0.3, 0);
    assert_near(model.transitions[3], 0.7, 0);
    assert_true(isfinite(score));
}

TEST(the_floor_of_the_variance_holds_for_a_player_who_stands_still) {
    static const double still[10];
    us_hmm_fit fit;
    require(us_hmm_select(&fit, (us_sequences){&(us_sequence){still, 10}, 1, 1},
                          &(us_hmm_search){1, 5, 750, 0.001, 1}, &work, &fixtures, NULL));
    assert_int_equal(fit.model.states, 1);
    assert_near(fit.model.variances[0], 0.001, 0);
    assert_near(fit.best.log_likelihood, 25.349391, 1e-6);
}

/* Runs of ten samples about each of `places` places in turn. */
static us_sequences tour(us_random *random, int places, int dimensions, int count) {
    double *samples = US_NEW(&fixtures, double, (size_t)count *dimensions, NULL);
    us_sequence *sequence = US_NEW(&fixtures, us_sequence, 1, NULL);
    for (int i = 0; i < count * dimensions; i++) {
        int place = i / dimensions / 10 % places;
        samples[i] = 8.0 * place + us_random_bell(random);
    }
    *sequence = (us_sequence){samples, count};
    return (us_sequences){sequence, 1, dimensions};
}

TEST(training_never_lowers_the_likelihood_and_is_the_same_at_every_width) {
    us_random random = {1};
    for (int states = 1; states <= 19; states++) {
        us_sequences data = tour(&random, 1 + states % 5, 1 + states % 6, 20 + 9 * states);
        double plain = 0;
        for (int width = 0; kernels_to_test(width); width++) {
            us_hmm model;
            double history[13];
            require(us_hmm_guess(&model, data, states, 0.01, states, &fixtures, NULL));
            require(us_hmm_train(&model, data, &(us_training){12, -INFINITY, 0.01, history},
                                 &history[12], &(us_work){.kernels = kernels_to_test(width)},
                                 NULL));
            for (int round = 0; round < 12; round++)
                assert_true(history[round + 1] >= history[round] - 1e-9);
            plain = width == 0 ? history[12] : plain;
            assert_near(history[12], plain, 0);
        }
    }
}

TEST(bic_finds_the_number_of_places) {
    us_random random = {2};
    for (int places = 2; places <= 6; places++) {
        us_hmm_fit fit;
        require(us_hmm_select(&fit, tour(&random, places, 2, 600),
                              &(us_hmm_search){1, 40, 200, 0.01, 1}, &work, &fixtures, NULL));
        assert_int_equal(fit.model.states, places);
        assert_near(
            fit.best.bic,
            log(600) * (places + places * places + 2 * places) - 2 * fit.best.log_likelihood, 1e-9);
        assert_true(fit.trial_count < 16);
    }
}

TEST(a_chain_drops_the_moves_that_stay_as_in_the_thesis) {
    us_hmm model = {4,
                    0,
                    (double[]){1, 0, 0, 0},
                    (double[]){0.8, 0.1, 0, 0.1, 0, 0.7, 0, 0.3, 0, 0, 1, 0, 0, 0, 0.5, 0.5},
                    NULL,
                    NULL};
    us_chain chain;
    require(us_chain_of(&chain, &model, &fixtures, NULL));
    const double moves[] = {0, 0.5, 0, 0.5, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0};
    for (int i = 0; i < 16; i++) {
        assert_near(chain.moves[i], moves[i], 1e-12);
        assert_int_equal(chain.absorbing[i % 4], i % 4 == 2);
    }
    assert_near(chain.stable[2], 1, 1e-9);
}

RUN_TESTS(T(forward_and_viterbi_are_hmmlearns), T(baum_welch_is_hmmlearns),
          T(a_state_that_is_never_left_keeps_its_row),
          T(the_floor_of_the_variance_holds_for_a_player_who_stands_still),
          T(training_never_lowers_the_likelihood_and_is_the_same_at_every_width),
          T(bic_finds_the_number_of_places), T(a_chain_drops_the_moves_that_stay_as_in_the_thesis))
