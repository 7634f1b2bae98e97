#include "cli/commands.h"

namespace layoutenv::cli {
namespace {

void DeclareCommands([[maybe_unused]] Command program) {
  // Serving.

  // Playing and scoring.

  // Stored episodes.

  // Users' layouts.
  DeclareMeasure(program);
  DeclareRender(program);
  DeclareDataset(program);
}

}  // namespace
}  // namespace layoutenv::cli

int main(int argc, char** argv) {
  return layoutenv::cli::RunProgram(argc, argv, layoutenv::cli::DeclareCommands);
}
