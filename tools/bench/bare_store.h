// Measures bare SQLite for comparison, by appending rows like a step's to one file in WAL mode.
#pragma once

#include <filesystem>

#include "common/core/error.h"
#include "common/store/store.h"
#include "tools/bench/measurement.h"

namespace layoutenv::bench {

// The file is made in a temporary folder under `parent`. Latencies are of whole transactions.
// Once the file has about `most_bytes`, new rows replace the oldest.
Result<Figures> MeasureAppends(const std::filesystem::path& parent, store::Durability durability,
                               int rows_per_commit, Seconds duration, std::int64_t most_bytes);

}  // namespace layoutenv::bench
