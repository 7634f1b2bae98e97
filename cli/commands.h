// Each function declares one command, in the file of its name.
#pragma once

#include "cli/command.h"

namespace layoutenv::cli {

// Serving.
void DeclareServe(Command program);
void DeclareBroker(Command program);
void DeclareWorker(Command program);
void DeclareGateway(Command program);
void DeclareKeygen(Command program);
void DeclareStatus(Command program);
void DeclareHealth(Command program);  // In monitoring.cc.

// Playing and scoring.
void DeclareEval(Command program);
void DeclareBench(Command program);
void DeclareStudy(Command program);

// Stored episodes.
void DeclareEpisodes(Command program);
void DeclareReplay(Command program);
void DeclareVerify(Command program);
void DeclareGrade(Command program);
void DeclareCompare(Command program);
void DeclareBackup(Command program);
void DeclarePrune(Command program);
void DeclareExport(Command program);
void DeclareReport(Command program);

// Users' layouts.
void DeclareCheck(Command program);
void DeclareMeasure(Command program);
void DeclareRefine(Command program);
void DeclareRender(Command program);
void DeclareDataset(Command program);

}  // namespace layoutenv::cli
