/* What a model of paths shows. */
#include "lab/logs/table.h"
#include "lab/maths/statistics.h"
#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/page/words.h"
#include "lab/paths/hmm/analysis/analysis.h"
#include "lab/paths/hmm/analysis/state_map.h"
#include "lab/statistics/clusters/plots.h"

enum { MOST_LISTED = 300, MOST_CLUSTERS_SHOWN = 12 };

static void answer_of_model(us_hmm_analysis *m) {
    const us_hmm_options *options = m->options;
    us_words states = us_counted(m->model.hmm.states, "state");
    int taken = options->style ? m->inputs.dataset.styles->styles[options->style - 1].size
                               : m->inputs.dataset.run_count;
    if (options->model)
        us_results_answer(&m->results, "The saved model has %s.", states.text);
    else
        us_results_answer(&m->results, "A model of %s, %s, was trained on %s%s%s.", states.text,
                          options->states ? "as asked" : "the number with the least BIC",
                          us_counted(m->fitted_count, "run").text,
                          options->style ? " of the style" : "",
                          m->fitted_count < taken ? ", picked evenly as there are so many" : "");
    int likeliest = 0;
    while (likeliest < m->run_count &&
           m->runs[m->order[likeliest]].run->ending != US_ENDING_FINISHED)
        likeliest++;
    bool any_finished = likeliest < m->run_count;
    if (m->run_count > 1)
        us_results_answer(
            &m->results,
            "Under it the likeliest %srun is \"%.80s\", and the oddest run is \"%.80s\".",
            any_finished ? "finished " : "", m->runs[m->order[any_finished ? likeliest : 0]].label,
            m->runs[m->order[m->run_count - 1]].label);
    if (m->grouping)
        us_results_answer(&m->results, "Clustered by likelihood and cut %s, the runs make %s.",
                          us_cut_words(m->grouping), us_counted(m->grouping->count, "group").text);
    if (m->modelled && m->modelled_count < m->inputs.dataset.run_count)
        us_results_answer(&m->results,
                          "Only a random sample of %d runs got models of their own; each other run "
                          "goes with the closest.",
                          m->modelled_count);
}

static void answer_of_samples(us_hmm_analysis *m) {
    us_results *results = &m->results;
    if (m->wanted == 0 && m->options->samples != 0)
        us_results_answer(results, "No path was drawn, as the level has no start or no target.");
    if (m->sampled > 0) {
        double median = us_reached_by(m->lengths, m->sampled, 0.5);
        double unit = us_level_unit(m->level->level);
        int distinct = 1;
        for (int i = 1; i < m->sampled; i++)
            distinct += m->lengths[i] != m->lengths[i - 1];
        us_results_answer(results,
                          "It drew %s, through every target and clear of the walls. Their median "
                          "length is %.0f %s, and the runs' %.0f%s.",
                          us_counted(m->sampled, "new path").text, median * unit,
                          us_level_unit_name(m->level->level), m->usual_length * unit,
                          fabs(log((median + 1) / (m->usual_length + 1))) > log(1.5)
                              ? ", so they are a poor likeness"
                              : "");
        if (2 * distinct <= m->sampled)
            us_results_answer(results, "Many are alike: they have only %s.",
                              us_counted(distinct, "different length").text);
    }
    if (m->wanted > 0 && m->options->style)
        us_results_answer(results, "Of %s tried, %d came nearer to style %d than to any other%s.",
                          us_counted(m->drawn, "path").text, m->sampled, m->options->style,
                          m->sampled < m->wanted ? ", too few to go on; the style may lie in its "
                                                   "timing, which a model of paths lacks"
                                                 : ", and only those were kept");
    if (m->helped > 0)
        us_results_answer(
            results,
            "In %d of them the model never led to some target, so the path goes to it directly.",
            m->helped);
}

static void put_model(us_text *out, const us_hmm_analysis *m, us_map map) {
    us_point curves[2][US_MOST_STATES];
    int trials = m->fit.trial_count;
    for (int i = 0; i < trials; i++) {
        curves[0][i] =
            (us_point){m->fit.trials[i].states, -2 * m->fit.trials[i].log_likelihood / 1000};
        curves[1][i] = (us_point){m->fit.trials[i].states, m->fit.trials[i].bic / 1000};
    }
    const us_series series[] = {
        {"Log-likelihood times -2", US_PALE_COLOUR, US_MARK_LINE, curves[0], trials, NULL, 0},
        {"BIC, which adds a cost for each state", US_INK_COLOUR, US_MARK_LINE, curves[1], trials,
         NULL, 0}};
    us_page_section(out, "The model");
    us_markup(out, map.level->scene ? "<div>" : "<div class=\"pair\">");
    us_state_map(out, map, &m->model.hmm, &m->chain, m->model.final);
    if (trials > 1)
        us_scatter_plot(out, &(us_scatter){"How many states", "Number of states",
                                           "Thousands; lower is better", series, 2,
                                           m->model.hmm.states, true});
    us_markup(out, "</div>");
    us_map_legend(out, map);
    us_page_note(out,
                 "It models %s paths: where players are and which way they go, but not how fast.",
                 m->model.voronoi ? "Voronoi" : "raw");
    us_page_section_end(out);
}

static void put_samples(us_text *out, const us_hmm_analysis *m, us_map map) {
    us_page_section(out, "New paths");
    us_page_note(
        out,
        "The model made these, not people. A move that is made loses %s of its chance, and gets "
        "%.1f%% of that back at each step. A target is taken in at %s of the visits to its state. "
        "Of the rates that were tried, these gave walks nearest in length to the runs.",
        us_percent(m->rates.decrease).text, 100 * m->rates.increase,
        us_percent(m->rates.notice).text);
    us_markup(out, "<div class=\"plots\">");
    for (int i = 0; i < US_MIN(m->sampled, US_SAMPLES_SHOWN); i++) {
        us_map_path_figure(out, map, &m->shown[i], US_BOTS_COLOUR);
        us_markup(out, "Path %d: %.0f %s</figcaption></figure>", i + 1,
                  us_path_length(&m->shown[i]) * us_level_unit(map.level),
                  us_level_unit_name(map.level));
    }
    us_markup(out, "</div>");
    us_page_section_end(out);
}

static void put_ranked(us_text *out, const us_hmm_analysis *m, int rank) {
    const us_ranked_run *r = &m->runs[m->order[rank]];
    us_markup(out,
              "<tr><th>%d</th><td class=\"text\">%s</td>"
              "<td class=\"text\">%s</td><td class=\"text\">%s</td><td "
              "class=\"text\">%s</td><td>%.2f</td>",
              rank + 1, r->run->name, r->run->player,
              r->run->ending == US_ENDING_FINISHED ? "yes" : "no", r->fitted ? "yes" : "no",
              r->per_sample);
    if (m->modelled)
        us_markup(out, "<td class=\"text\">%s</td>",
                  r->closest < 0 ? "" : m->runs[r->closest].label);
    us_markup(out, "</tr>");
}

static void put_ranking(us_text *out, const us_hmm_analysis *m, us_map map) {
    const char *const words[] = {"Likeliest", "In the middle", "Oddest"};
    us_page_section(out, "Runs by likelihood");
    us_page_note(out, "Likely is not the same as typical: a run that idles in one well-trodden "
                      "spot scores high. So does one that the model was trained on.");
    us_markup(out, "<div class=\"plots\">");
    for (int i = 0; i < 3; i++) {
        if (i > 0 && m->run_count < 4 - i)
            continue;
        const us_ranked_run *r = &m->runs[m->order[i * (m->run_count - 1) / 2]];
        us_map_path_figure(out, map, &r->run->path,
                           us_is_bot_run(r->run) ? US_BOTS_COLOUR : US_PEOPLE_COLOUR);
        us_markup(out, "<b>%s</b> %s</figcaption></figure>", words[i], r->label);
    }
    us_markup(out, "</div>");
    us_page_table(out, "tall",
                  "Rank|<Run|<Player|<Finished|<Trained on|Log-likelihood of a sample");
    if (m->modelled)
        us_page_headings(out, "<Best explained by the model of");
    us_page_rows(out);
    for (int rank = 0; rank < m->run_count; rank++)
        if (rank < MOST_LISTED / 2 || rank >= m->run_count - MOST_LISTED / 2)
            put_ranked(out, m, rank);
    us_page_table_end(out);
    us_page_note(out, "ranking.csv has every run.");
    us_page_section_end(out);
}

static void put_clusters(us_text *out, const us_hmm_analysis *m, us_map map) {
    const us_grouping *g = m->grouping;
    us_page_section(out, "Clusters by likelihood");
    us_page_note(out, "Each cluster has a model. The two that explain each other best are joined, "
                      "and one is trained for both.");
    us_markup(out, "<div class=\"plots\">");
    for (int i = 0; i < US_MIN(g->count, MOST_CLUSTERS_SHOWN); i++) {
        const us_ranked_run *r = &m->runs[m->modelled[g->clustroids[i]]];
        us_map_path_figure(out, map, &r->run->path, us_group_colour(i));
        us_markup(out, "<b>Cluster %d</b> %s, most typically %s</figcaption></figure>", i + 1,
                  us_counted(g->sizes[i], "run").text, r->label);
    }
    us_markup(out, "</div>");
    us_dendrogram(out, g, m->modelled_names, "runs");
    us_cut_plots(out, g);
    us_page_section_end(out);
}

void us_hmm_analysis_report(us_hmm_analysis *m) {
    answer_of_model(m);
    answer_of_samples(m);
    us_map map = {m->level->level, .id = 0};
    int bots = m->inputs.bot_runs + m->beside.inputs.bot_runs;
    us_words facts =
        us_phrase("%s on %.200s", us_counted(m->run_count, "run").text, m->level->name);
    us_words caveat = us_phrase("Bots, not people, made %d of these runs.", bots);
    us_text *out = us_results_begin_report(&m->results, "Hidden Markov model", "How the paths go",
                                           facts.text, bots > 0 ? caveat.text : NULL);
    us_map_define(out, map);
    put_model(out, m, map);
    if (m->sampled > 0)
        put_samples(out, m, map);
    put_ranking(out, m, map);
    if (m->grouping)
        put_clusters(out, m, map);
    us_page_end(out);
}
