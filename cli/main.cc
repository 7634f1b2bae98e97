#include "cli/commands.h"

namespace layoutenv::cli {
namespace {

void DeclareCommands(Command program) {
  // Serving.
  DeclareServe(program);
  DeclareBroker(program);
  DeclareWorker(program);
  DeclareGateway(program);
  DeclareKeygen(program);
  DeclareStatus(program);
  DeclareHealth(program);

  // Playing and scoring.
  DeclareEval(program);
  DeclareBench(program);
  DeclareStudy(program);

  // Stored episodes.
  DeclareEpisodes(program);
  DeclareReplay(program);
  DeclareVerify(program);
  DeclareGrade(program);
  DeclareCompare(program);
  DeclareBackup(program);
  DeclarePrune(program);
  DeclareExport(program);
  DeclareReport(program);

  // Users' layouts.
  DeclareCheck(program);
  DeclareMeasure(program);
  DeclareRefine(program);
  DeclareRender(program);
  DeclareDataset(program);
}

}  // namespace
}  // namespace layoutenv::cli

int main(int argc, char** argv) {
  return layoutenv::cli::RunProgram(argc, argv, layoutenv::cli::DeclareCommands);
}
