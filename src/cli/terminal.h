/* Standard error: messages, the progress bar, and stopping on Ctrl-C. */
#pragma once

#include "lab/platform/work.h"

/* Connects the work to the terminal. With `quiet`, it shows neither progress nor warnings. */
void us_terminal_attach(us_work *work, bool quiet);

void us_terminal_error(const char *message);

/* Clears the bar. If a signal stopped the work, ends the program by that signal, as shells expect.
 */
void us_terminal_detach(bool failed);
