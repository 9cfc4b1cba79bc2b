/* The rules that a batch was played by, as its reader would state them. */
#include "runtime/playtest/explore/rules.h"
#include "lab/playtest/report/report.h"
#include "lab/text/settings.h"

#include <string.h>

us_explore_rules us_batch_level_rules(const us_batch_level *level) {
    us_explore_rules rules = us_rules_in_units(level->entry->level, *level->result->rules);
    const us_fields *fields = us_explore()->rules;
    /* Into cells and back again, a float may be off in its last digit. */
    for (int i = 0; level->entry->level->scene && i < fields->count; i++) {
        const us_field *field = &fields->fields[i];
        double value = us_field_get(field, &rules);
        if (strncmp(field->unit, "cells", 5) == 0 && value > 0) {
            double digit = pow(10, floor(log10(value)) - 5);
            us_field_set(field, &rules, round(value / digit) * digit, NULL);
        }
    }
    return rules;
}

us_explore_rules us_batch_rules(const us_batch *batch) {
    return batch->levels->entry->level->grid.floors ? us_batch_level_rules(batch->levels)
                                                    : batch->inputs.dataset.rules;
}

/* With its unit. The tables have lengths in cells. */
static void put_value(us_text *out, const us_field *field, double value, const us_level *level) {
    us_settings_put_value(out, field, value);
    if (strncmp(field->unit, "cells", 5) == 0 && !isnan(value))
        us_markup(out, " %s%s", us_length_unit(level), field->unit + 4);
    else if (*field->unit && !isnan(value))
        us_markup(out, " %s", field->unit);
}

void us_batch_put_own_rules(us_text *out, const us_batch *batch, const us_batch_level *level) {
    const us_fields *fields = us_explore()->rules;
    us_explore_rules rules = us_batch_level_rules(level), common = us_batch_rules(batch);
    for (const us_field *field = fields->fields; field < fields->fields + fields->count; field++) {
        double own = us_field_get(field, &rules), usual = us_field_get(field, &common);
        if (own == usual ||
            (isnan(own) && (isnan(usual) || strcmp(field->name, "start_heading") != 0)))
            continue;
        us_markup(out, " Its %s is ", field->name);
        us_settings_put_value(out, field, own);
        us_markup(out, ".");
    }
}

void us_batch_put_rules(us_text *out, const us_batch *batch) {
    const us_fields *fields = us_explore()->rules;
    const us_level *level = batch->levels->entry->level;
    us_explore_rules rules = us_batch_rules(batch);
    bool has_danger = false;
    for (int i = 0; i < batch->level_count; i++)
        has_danger |= batch->levels[i].result->heat->died != NULL;
    us_markup(out, "<footer><b>Rules</b>");
    for (const us_field *field = fields->fields; field < fields->fields + fields->count; field++) {
        double value = us_field_get(field, &rules);
        /* A flat level has no body, and a scene's rules are in its own units. */
        if (isnan(value) || (level->scene && strcmp(field->name, "cell_size") == 0) ||
            (us_rule_is_of_danger(field) && !has_danger))
            continue;
        us_markup(out, " <span title=\"%s\">%s: ", field->help, field->name);
        put_value(out, field, value, level);
        us_markup(out, "</span>");
    }
    us_text_print(out, " <span>seed: %llu</span></footer>\n",
                  (unsigned long long)batch->options.seed);
}
