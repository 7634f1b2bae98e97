// Answers `standings`, so that a client without the program or the store gets the same table as
// `layoutenv eval`. It keeps no state.
#pragma once

#include <span>

#include "common/wire/replies.h"
#include "dataset/catalog.h"

namespace layoutenv::worker {

// Each dataset is taken to be in the version that the catalog has.
Result<wire::StandingsReply> StandingsOf(std::span<const EpisodeGrade> grades,
                                         const Catalog& catalog);

}  // namespace layoutenv::worker
