#include "worker/episode_builder.h"

#include "agents/brief_program.h"
#include "common/core/hash.h"
#include "common/core/random.h"
#include "dataset/media_cache.h"

namespace layoutenv::worker {
namespace {

std::string PathKey(const std::string& path) { return "path " + path; }

}  // namespace

Result<> CheckLabels(const std::optional<std::string>& run,
                     const std::optional<std::string>& agent) {
  if (run && !run->empty()) LE_TRY_IN("run", transport::CheckName(*run));
  if (agent && !agent->empty()) LE_TRY_IN("agent", transport::CheckName(*agent));
  return {};
}

EpisodeBuilder::EpisodeBuilder(Catalog catalog, const Ruleset& default_rules,
                               MediaDecoder& saliency, CacheBudget& budget)
    : catalog_(std::move(catalog)),
      saliency_(saliency),
      sources_{catalog_, *this, default_rules, CheckPossible} {
  budget.Track(CacheBudget::Cache::kCheckedPictures, pictures_);
}

std::shared_ptr<PictureChecks> EpisodeBuilder::Plan(
    const ResetOptions& options, std::span<const std::optional<std::int64_t>> seeds) {
  if (options.ChosenMode() != Mode::kVlm || seeds.empty()) return nullptr;
  const auto dataset = catalog_.Find(options.dataset.value_or(""));
  if (!dataset) return nullptr;
  const bool is_generated = !options.sample && (*dataset)->name == kBuiltinDataset;
  if (is_generated && !options.background) return nullptr;

  auto checks = std::make_shared<PictureChecks>(PictureChecks{catalog_});
  const bool has_same_pictures = is_generated || options.chooses_layout();
  for (const auto& seed : has_same_pictures ? seeds.first(1) : seeds) {
    const Result<Episode> episode =
        DrawEpisode(options, seed ? *seed : checks->drawn_seeds.emplace_back(DrawSeed()), sources_);
    if (episode) PlanPictures(options, *episode, *checks);
  }
  return checks;
}

std::shared_ptr<PictureChecks> EpisodeBuilder::Plan(const MeasureInput& options) {
  if (options.mode != Mode::kVlm) return nullptr;
  auto checks = std::make_shared<PictureChecks>(PictureChecks{catalog_});
  if (const Result<Episode> episode = MeasuredEpisode(options, sources_)) {
    PlanPictures(options, *episode, *checks);
  }
  return checks;
}

void EpisodeBuilder::PlanPictures(const Conditions& conditions, const Episode& episode,
                                  PictureChecks& checks) {
  const auto plan_file = [&](const std::string& path, bool needs_estimate) {
    if (path.empty()) return;
    const std::string* hash = pictures_.Find(PathKey(path));
    if (hash == nullptr || !IsChecked(*hash, needs_estimate)) {
      checks.waiting[path].needs_estimate |= needs_estimate;
    }
  };
  const Layout& layout = episode.setup.start;
  const bool estimates = NeedsEstimate(conditions, episode);
  if (!conditions.background) {
    plan_file(layout.image_path, estimates);
  } else if (const auto planned = checks.waiting.find(""); planned != checks.waiting.end()) {
    planned->second.needs_estimate |= estimates;
  } else if (!IsChecked(ContentHash(conditions.background->data), estimates)) {
    checks.waiting[""] = {conditions.background->data, estimates};
  }
  for (const Element& element : layout.elements) plan_file(element.layer_image_path, false);
}

bool EpisodeBuilder::IsChecked(const MediaHash& hash, bool estimates) {
  const std::string* known = pictures_.Find(hash);
  return known != nullptr && (!estimates || !known->empty());
}

Result<NewEpisode> EpisodeBuilder::Prepare(const ResetOptions& options,
                                           std::optional<std::int64_t> seed) {
  LE_TRY(CheckLabels(options.run, options.agent));
  if (!seed && checks_ && !checks_->drawn_seeds.empty()) {
    seed = checks_->drawn_seeds.front();
    checks_->drawn_seeds.pop_front();
  }
  return Reset(options, seed ? *seed : static_cast<std::int64_t>(DrawSeed()), sources_);
}

Result<std::string> EpisodeBuilder::CheckPicture(const std::string& path, const MediaHash& hash,
                                                 std::string_view bytes, bool estimates) {
  if (!path.empty()) pictures_.Put(PathKey(path), hash, hash.size());
  if (IsChecked(hash, estimates)) return *pictures_.Find(hash);
  const Result<std::string>* planned = checks_ ? checks_->Find(hash, estimates) : nullptr;
  const std::string estimate =
      LE_TRY(planned != nullptr ? *planned : DecodeAndEstimate(bytes, estimates));
  return pictures_.Put(hash, estimate, estimate.size());
}

}  // namespace layoutenv::worker
