// A Batch plays an episode in each of its rows, and writes what Gymnasium shows of them into arrays
// that its caller owns. The numbers are those of a worker's packed replies.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bindings/local_episode.h"
#include "bindings/shared_decoder.h"
#include "bindings/thread_team.h"
#include "dataset/catalog.h"
#include "engine/scaled_arrays.h"

namespace layoutenv::bindings {

// An array has an item for each row, or for each of a row's elements with their padding. Those that
// are empty are not written.
struct BatchArrays {
  std::span<std::int8_t> mask;
  std::span<MetricsRow> metrics;
  // A batch has either these
  std::span<ElementRow> elements;
  std::span<std::uint8_t> types;
  std::span<StatusRow> status;
  std::span<DefectRow> defects;
  // or these.
  std::span<ScaledElementRow> scaled_elements;
  std::span<ProgressRow> progress;
  std::span<DefectRow> misses;
  std::span<RoomRow> room;
  std::span<BriefRow> brief;

  std::span<double> rewards;
  std::span<bool> terminated;
  std::span<bool> truncated;
  std::span<double> quality;
  std::span<double> q_delta;
  std::span<bool> is_success;
};

struct BatchShape {
  std::size_t rows = 1;
  std::size_t max_elements = 1;
  std::size_t threads = 1;
  int step_limit = 0;  // Gymnasium's, which truncates an episode without ending it. 0 is none.
};

// A call that fails changes nothing. Only one thread at a time may use a batch. A copy goes on from
// the same states, and must be given arrays of its own.
class Batch {
 public:
  using Options = std::shared_ptr<const ResetOptions>;

  // The episode that a row is to begin. With actions it is played that far.
  struct Start {
    std::size_t row = 0;
    std::int64_t seed = 0;
    Options options;
    std::vector<std::int64_t> actions = {};
  };

  Batch(Catalog catalog, const BatchShape& shape);

  // The arrays must outlive their use, and hold zeros or what this batch has written.
  void Use(const BatchArrays& arrays) { arrays_ = arrays; }

  // Begins the episodes, each in a row of its own. Unless `actions` is empty, it has one for every
  // row, and the other rows take theirs; none of those may have ended. The thread that has written
  // some rows then calls `on_written` with them, while they are in its cache.
  Result<> Play(std::span<const Start> starts, std::span<const std::int64_t> actions,
                const ThreadTeam::Work& on_written = {});

  bool CanStep(std::size_t row) const {
    return rows_[row] && !arrays_.terminated[row] && !arrays_.truncated[row];
  }
  bool has_begun() const;

  // The rest need has_begun().

  // Returns what would bring another batch's row to the same state.
  Start HistoryOf(std::size_t row) const;
  EpisodeGrade GradeOf(std::size_t row) const { return Playing(row).episode.Grade(); }
  // As the engine's function, with 1 + max_elements words a row.
  void FillAllowedActions(std::span<std::uint32_t> allowed);
  // Returns a picture for each row, which is empty unless the row is wanted.
  Result<std::vector<Bitmap>> Draw(std::span<const bool> wanted, const PictureOptions& options);

  const BatchShape& shape() const { return shape_; }
  const BatchArrays& arrays() const { return arrays_; }

 private:
  struct Row {
    LocalEpisode episode;
    Options options;
    ElementRows elements = {};
  };

  const Row& Playing(std::size_t row) const;
  Result<LocalEpisode> Begin(const Start& start) const;
  void Prefetch(std::size_t row) const;
  void Step(std::size_t row, std::int64_t action);
  void Write(std::size_t row, Row& played, const Transition* last) const;
  void WriteRaw(std::size_t row, const Row& played, bool is_new) const;
  void WriteScaled(std::size_t row, const Row& played, const Transition* last) const;

  Catalog catalog_;
  BatchShape shape_;
  std::shared_ptr<SharedDecoder> decoder_ = std::make_shared<SharedDecoder>();
  BatchArrays arrays_;
  std::vector<std::optional<Row>> rows_;
  ThreadTeam team_;
};

}  // namespace layoutenv::bindings
