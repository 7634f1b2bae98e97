// Lets a command that is told to stop unwind, so that it leaves no half-written file behind.
#pragma once

#include "common/core/error.h"

namespace layoutenv {

// From here on the first SIGINT, SIGTERM or SIGHUP is only noted. Its repetition ends the process.
void CatchInterruption();

// Fails once one has been noted.
Result<> CheckNotInterrupted();

}  // namespace layoutenv
