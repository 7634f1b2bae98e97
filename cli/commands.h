// Each function declares one command, in the file of its name.
#pragma once

#include "cli/command.h"

namespace layoutenv::cli {

// Serving.

// Playing and scoring.

// Stored episodes.

// Users' layouts.
void DeclareMeasure(Command program);
void DeclareRender(Command program);
void DeclareDataset(Command program);

}  // namespace layoutenv::cli
