// What the server and the offline commands both say about stored episodes.
#pragma once

#include "common/wire/requests.h"
#include "dataset/playback/playback.h"

namespace layoutenv {

// Resolves the names of task and rules.
Result<store::Filter> ToFilter(const wire::EpisodesRequest& request);

wire::EpisodeSummary Summarise(const store::Summary& stored);

wire::GradeReply GradeOf(const Recording& recording);

// Up to `limit` of the steps that follow step `after`.
Result<wire::TrajectoryReply> TrajectoryOf(const Recording& recording, int after = 0,
                                           int limit = wire::kMaxSteps);

}  // namespace layoutenv
