// Each function declares one command, in the file of its name.
#pragma once

#include "cli/command.h"

namespace layoutenv::cli {

// Serving.

// Playing and scoring.

// Stored episodes.

// Users' layouts.

}  // namespace layoutenv::cli
