/*
 * Scenes, steps, pictures and clips are never changed or removed, so editing a study leaves those
 * who are part of the way through with the study that they began. A task is one step of one
 * participant's. Its bots start from what it has as `learnt`, and its run has what they knew at the
 * end.
 */
#include "lab/database/schema.h"

#include <stddef.h>

static const char first[] =
    "CREATE TABLE scenes (id INTEGER PRIMARY KEY, game TEXT NOT NULL, level_name TEXT NOT NULL,\n"
    " body TEXT NOT NULL UNIQUE);\n"
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, scene INTEGER REFERENCES scenes, body TEXT NOT "
    "NULL);\n"
    "CREATE TABLE pictures (id INTEGER PRIMARY KEY, link TEXT NOT NULL);\n"
    "CREATE TABLE clips (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, source TEXT NOT NULL,\n"
    " states TEXT NOT NULL);\n"
    "CREATE TABLE participants (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,\n"
    " secret TEXT NOT NULL UNIQUE, recruit TEXT NOT NULL, group_name TEXT NOT NULL,\n"
    " ordering INTEGER NOT NULL, code TEXT NOT NULL, consent INTEGER REFERENCES steps,\n"
    " joined INTEGER NOT NULL, seen INTEGER NOT NULL, position INTEGER NOT NULL DEFAULT 0,\n"
    " completed INTEGER NOT NULL DEFAULT 0);\n"
    "CREATE TABLE tasks (id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    " participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,\n"
    " position INTEGER NOT NULL, step INTEGER NOT NULL REFERENCES steps,\n"
    " clip INTEGER REFERENCES clips, seed INTEGER NOT NULL, learnt TEXT,\n"
    " UNIQUE (participant, position));\n"
    "CREATE TABLE runs (task INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,\n"
    " status TEXT NOT NULL, ticks INTEGER NOT NULL, seconds REAL NOT NULL, score REAL NOT NULL,\n"
    " hash TEXT NOT NULL, last_state TEXT NOT NULL, notes TEXT NOT NULL,\n"
    " opponents_score REAL, learnt TEXT);\n"
    "CREATE TABLE batches (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,\n"
    " first_tick INTEGER NOT NULL, inputs TEXT NOT NULL, states TEXT NOT NULL,\n"
    " PRIMARY KEY (task, first_tick));\n"
    "CREATE TABLE answers (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,\n"
    " question TEXT NOT NULL, kind TEXT NOT NULL, answer TEXT NOT NULL, UNIQUE (task, question));\n"
    "CREATE TABLE judgements (task INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,\n"
    " realism INTEGER NOT NULL, person INTEGER NOT NULL);\n";

static const char hashed_secrets[] = "UPDATE participants SET secret = sha256(secret);\n"
                                     "ALTER TABLE participants RENAME secret TO secret_hash;\n";

const us_schema us_study_schema = {
    0x55535459, (const char *const[]){first, hashed_secrets, US_REBUILD, US_ADD_STAMP, NULL},
    "is not a study's database; name the one that \"understudy serve\" wrote, or a new file",
    "understudy serve STUDY --db FILE"};
