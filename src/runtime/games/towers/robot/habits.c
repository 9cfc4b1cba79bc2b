/* The thresholds were chosen on simulated players. */
#include "runtime/games/towers/robot/habits.h"

#include "runtime/base/maths.h"

const char *const us_habit_names[] = {"none", "guards", "lingers", NULL};

/* A guard lights in under the first share of attacks. A lingerer takes a risk in over the second.
 */
static const float guards_share = 0.25f, lingerers_share = 0.42f;
/* In metres from the tower that the robot attacks. */
static const float close_call = 1.1f;
/* The attacks that it takes to tell a habit, and about the most that it recalls. */
static const float fewest = 5, longest_memory = 30;

enum { ATTACKS, LIT, RISKED, NUMBERS };
static const us_saved_kind saved = {"USHB", 1, false, "what a robot knows of a player's habits"};

void us_habits_note(us_habits *h, bool lit, float nearest) {
    h->attacks = US_MIN(h->attacks + 1, longest_memory);
    h->lit += ((float)lit - h->lit) / h->attacks;
    h->risked += ((float)(lit && nearest < close_call) - h->risked) / h->attacks;
}

us_habit us_habit_of(const us_habits *h) {
    return h->attacks < fewest           ? US_NO_HABIT
           : h->lit < guards_share       ? US_GUARDS
           : h->risked > lingerers_share ? US_LINGERS
                                         : US_NO_HABIT;
}

size_t us_habits_save(const us_habits *h, void *bytes, size_t capacity) {
    const double numbers[NUMBERS] = {h->attacks, h->lit, h->risked};
    return us_saved_write(&saved, numbers, NUMBERS, bytes, capacity);
}

bool us_habits_load(us_habits *h, us_bytes *learnt, us_error *error) {
    size_t count, size = us_saved_write(&saved, NULL, NUMBERS, NULL, 0);
    us_bytes own = {learnt->at, US_MIN(learnt->size, size)};
    if (!us_saved_open(&saved, own, &count, error))
        return false;
    if (count != NUMBERS)
        return US_FAIL(error, "this is %s, and was damaged", saved.noun);
    *h = (us_habits){(float)US_CLAMP(us_saved_number(&saved, own, ATTACKS), 0, longest_memory),
                     (float)US_CLAMP(us_saved_number(&saved, own, LIT), 0, 1),
                     (float)US_CLAMP(us_saved_number(&saved, own, RISKED), 0, 1)};
    *learnt = (us_bytes){(const char *)own.at + size, learnt->size - size};
    return true;
}
