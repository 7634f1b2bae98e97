#include "analysis/origin.h"

#include "common/core/hash.h"
#include "dataset/generator/generator.h"

namespace layoutenv::analysis {
namespace {

std::int64_t HashUnlessEmpty(std::string_view bytes) {
  return bytes.empty() ? 0 : static_cast<std::int64_t>(StableHash(bytes));
}

std::int64_t ProblemOf(const Episode& episode) {
  const EpisodeSetup& setup = episode.setup;
  EpisodeSetup shown{setup.start, setup.design};
  shown.background = setup.background;
  // Any other map follows from the rest.
  if (setup.saliency_source == SaliencySource::kGiven) shown.saliency = setup.saliency;
  const Episode problem{.threshold = episode.threshold,
                        .rules = Rules(*episode.rules.ruleset),
                        .noise = episode.noise};
  codec::Writer writer;
  codec::Write(writer, episode.rules.weights.values);
  codec::Write(writer, store::Checksum(problem, store::PackSetup(shown)));
  return HashUnlessEmpty(writer.bytes());
}

}  // namespace

bool IsDatasetFile(const std::optional<std::string>& dataset) {
  return dataset && !ParseName<Generator>(*dataset);
}

wire::Origin OriginOf(const Episode& episode) {
  const EpisodeSetup& setup = episode.setup;
  wire::Origin origin{ProblemOf(episode), setup.dataset_digest};
  origin.track = setup.track;
  if (!IsDatasetFile(episode.dataset) || setup.design.empty()) return origin;
  const Layout& layout = setup.start;
  origin.layout_id = HashUnlessEmpty(layout.id);
  Layout design = layout.With(setup.design);
  design.brief.clear();  // `repair` adds to it.
  origin.design = HashUnlessEmpty(store::PackSetup({std::move(design)}));
  std::string media;
  if (!layout.image_path.empty()) media += setup.background;
  if (!layout.saliency_image_path.empty()) media += setup.saliency;
  for (const MediaHash& layer : setup.layers) media += layer;
  origin.media = HashUnlessEmpty(media);
  return origin;
}

}  // namespace layoutenv::analysis
