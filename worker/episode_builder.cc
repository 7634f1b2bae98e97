#include "worker/episode_builder.h"

#include "agents/brief_program.h"
#include "dataset/generator/generator.h"

namespace layoutenv::worker {
namespace {

bool IsSmall(const Sample& sample) {
  constexpr std::size_t kMostElements = 32;
  return sample.elements.size() <= kMostElements && !sample.brief;
}

}  // namespace

Result<> CheckLabels(const std::optional<std::string>& run,
                     const std::optional<std::string>& agent) {
  if (run && !run->empty()) LE_TRY_IN("run", transport::CheckName(*run));
  if (agent && !agent->empty()) LE_TRY_IN("agent", transport::CheckName(*agent));
  return {};
}

bool IsQuick(const ResetOptions& options) {
  const bool has_media = options.ChosenMode() == Mode::kVlm;
  if (options.sample) return !has_media && IsSmall(*options.sample);
  const std::string dataset = options.dataset.value_or("");
  if (dataset.empty() || dataset == kBuiltinDataset || ParseName<Generator>(dataset)) {
    return !options.background && !options.saliency;
  }
  // The other tasks draw only layouts of a few elements.
  return !has_media && !options.chooses_layout() && options.task != kCustomTask.name;
}

bool IsQuick(const MeasureInput& input) {
  return input.mode != Mode::kVlm && IsSmall(input.sample) &&
         (!input.start || IsSmall(*input.start));
}

// Decodes for one call of the engine.
class EpisodeBuilder::Decoder final : public SaliencyMaps::Reader {
 public:
  explicit Decoder(EpisodeBuilder& builder) : Reader(builder.maps_), builder_(builder) {}

  Result<std::string> CheckPicture(const MediaHash& hash, std::string_view bytes,
                                   bool estimates) override {
    std::unique_lock lock(builder_.mutex_);
    const std::string* known = builder_.pictures_.Find(hash);
    if (known != nullptr && (!estimates || !known->empty())) return *known;
    lock.unlock();
    const std::string estimate = LE_TRY(Reader::CheckPicture(hash, bytes, estimates));
    lock.lock();
    return builder_.pictures_.Put(hash, estimate, estimate.size());
  }

 private:
  EpisodeBuilder& builder_;
};

EpisodeBuilder::EpisodeBuilder(Catalog catalog, const Ruleset& default_rules,
                               std::optional<std::string> test_secret, SaliencyMaps& maps,
                               CacheBudget& budget)
    : catalog_(std::move(catalog)),
      default_rules_(default_rules),
      test_secret_(std::move(test_secret)),
      maps_(maps) {
  budget.Track(CacheBudget::Cache::kCheckedPictures, pictures_, mutex_);
}

ResetSources EpisodeBuilder::SourcesWith(MediaDecoder& decoder) const {
  return {catalog_,
          decoder,
          default_rules_,
          CheckPossible,
          test_secret_.has_value(),
          test_secret_.value_or("")};
}

Result<NewEpisode> EpisodeBuilder::Prepare(const ResetOptions& options, std::int64_t seed) {
  LE_TRY(CheckLabels(options.run, options.agent));
  Decoder decoder(*this);
  return Reset(options, seed, SourcesWith(decoder));
}

Result<MeasuredScore> EpisodeBuilder::Measure(const MeasureInput& input) {
  Decoder decoder(*this);
  return layoutenv::Measure(input, SourcesWith(decoder));
}

}  // namespace layoutenv::worker
