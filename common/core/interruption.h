// Turns a stop signal into an error that a command can return, so that destructors run and no
// half-written file is left behind.
#pragma once

#include "common/core/error.h"

namespace layoutenv {

// After this call, the first SIGINT, SIGTERM or SIGHUP only sets a flag. A second of the same kind
// ends the process.
void CatchInterruption();

// Fails once such a signal has arrived.
Result<> CheckNotInterrupted();

}  // namespace layoutenv
