// An episode that is played in this process, and that no store keeps.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/grade.h"
#include "engine/reset.h"
#include "render/render.h"

namespace layoutenv::bindings {

// Copies are cheap and independent. Only one thread at a time may use each.
class LocalEpisode {
 public:
  explicit LocalEpisode(NewEpisode begun)
      : begun_(std::make_shared<const NewEpisode>(std::move(begun))), simulation_(begun_->start) {}

  // The episode must not have ended. An index out of range is an invalid action.
  Transition Step(std::int64_t flat_index);

  // Without what the episode hides.
  EpisodeGrade Grade() const;
  // Draws what a worker would.
  Result<Bitmap> Draw(const PictureOptions& options);

  const Episode& episode() const { return begun_->episode; }
  const Simulation& simulation() const { return simulation_; }
  std::span<const std::int64_t> actions() const { return actions_; }

 private:
  std::shared_ptr<const NewEpisode> begun_;
  Simulation simulation_;
  std::vector<std::int64_t> actions_;
  Artwork artwork_;
  std::optional<PictureOptions> artwork_options_;
};

}  // namespace layoutenv::bindings
