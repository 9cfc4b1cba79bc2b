/* Why a machine lets nobody make a sandbox, and what its owner can do about it. */
#pragma once

/* Sentences, from the settings that the system shows. `root` goes before their paths. */
const char *us_sandbox_remedy(const char *root);
