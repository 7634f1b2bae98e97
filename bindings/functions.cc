#include "bindings/functions.h"

#include "agents/refinement.h"
#include "dataset/catalog.h"
#include "dataset/media_cache.h"
#include "dataset/saliency.h"
#include "engine/reset.h"

namespace layoutenv::bindings {
namespace {

struct StrictMeasureInput : MeasureInput {
  static constexpr bool kStrict = true;
};

struct LayoutInput {
  Sample sample;
  std::optional<codec::Bytes> background;
  std::optional<codec::Bytes> saliency;
  double noise = 0;
  NoiseKind noise_kind = NoiseKind::kGaussian;

  static void Fields(auto& self, auto& field) {
    field.Required("sample", self.sample);
    LE_VISIT(background, saliency, noise, noise_kind);
  }
};

struct Checked : Assessment {
  static void Fields(auto& self, auto& field) {
    field("metrics", self.score.metrics);
    field("quality_score", self.score.quality);
    LE_VISIT(defects);
  }
};

struct Refined {
  Checked before;
  Checked after;
  std::vector<std::int64_t> changed = {};
  std::vector<std::array<double, 4>> bboxes = {};  // Of the changed elements.

  LE_FIELDS(before, after, changed, bboxes);
};

// Returns the scene that the commands would make of the layout.
Result<Scene> SceneFor(std::string_view request) {
  LayoutInput input = LE_TRY(codec::Unpack<LayoutInput>(request));
  LE_TRY(CheckRange("noise", input.noise, 0, 1));
  Scene scene{.start = LE_TRY_IN("sample", ToLayout(input.sample)),
              .noise = {input.noise, input.noise_kind},
              .is_saliency_estimated = !input.saliency};
  if (!input.saliency && !input.background) return scene;
  const std::string file =
      input.saliency ? std::move(input.saliency->data)
                     : LE_TRY_IN("background", DecodeAndEstimate(input.background->data, true));
  scene.saliency = std::make_shared<const SaliencyMap>(LE_TRY_IN("saliency", ReadSaliency(file)));
  return scene;
}

}  // namespace

Result<std::string> MeasureLayout(std::string_view request) {
  const auto input = LE_TRY(codec::Unpack<StrictMeasureInput>(request));
  const Catalog catalog = LE_TRY(Catalog::Open({}));
  MediaCache decoder;
  return codec::Pack(LE_TRY(Measure(input, {catalog, decoder})));
}

Result<std::string> CheckLayout(std::string_view request) {
  return codec::Pack(Checked{Assess(LE_TRY(SceneFor(request)))});
}

Result<std::string> RefineLayout(std::string_view request) {
  const Refinement refinement = Refine(LE_TRY(SceneFor(request)), kMaxElements);
  const Sample sample = ToSample(refinement.layout);
  Refined refined{{refinement.before}, {refinement.after}};
  for (const Action& edit : refinement.edits) {
    refined.changed.push_back(edit.element_id);
    refined.bboxes.push_back(sample.elements[edit.element_id].bbox);
  }
  return codec::Pack(refined);
}

}  // namespace layoutenv::bindings
