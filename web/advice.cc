#include "web/advice.h"

#include <algorithm>
#include <cmath>

#include "agents/policy.h"
#include "common/codec/json.h"
#include "common/wire/requests.h"
#include "engine/rules/discrete_actions.h"
#include "render/bitmap.h"

namespace layoutenv::web {
namespace {

// Scoring every action costs at least the square of the elements. A plan may cost this much.
constexpr int kPlanBudget = 200'000;
// The solver's search for discrete actions costs seconds in a larger layout, however few it finds.
constexpr std::size_t kMaxDiscretelySolved = 50;

struct Effect {
  Action action;
  Box box;
  Score score;

  static void Fields(auto& self, auto& field) {
    LE_VISIT(action, box);
    field("metrics", self.score.metrics);
    field("quality_score", self.score.quality);
  }
};

template <class T>
struct AtStep {
  int step = 0;
  std::vector<T> actions = {};

  LE_FIELDS(step, actions);
};

struct SaliencyPicture {
  codec::Bytes image;

  LE_FIELDS(image);
};

struct BoxCorners {
  std::vector<std::array<double, 4>> corners;

  LE_FIELDS(corners);
};

}  // namespace

Result<std::string> EffectsJson(const wire::Snapshot& snapshot, int element) {
  const Simulation simulation = LE_TRY(snapshot.ToSimulation());
  std::vector<Box> boxes(simulation.boxes().begin(), simulation.boxes().end());
  LE_TRY(CheckRange("element", element, 0, static_cast<int>(boxes.size()) - 1));
  AtStep<Effect> effects{simulation.step()};
  for (int kind = 0; kind < kEditsPerElement; ++kind) {
    boxes[element] = EditedBox(simulation.boxes(), element, kind);
    effects.actions.push_back({Action::FromFlat(FlatIndex(element, kind)), boxes[element],
                               simulation.scorer().Evaluate(boxes)});
  }
  return codec::ToJson(effects);
}

Result<std::string> PlanJson(const wire::Snapshot& snapshot, std::optional<Track> track,
                             std::string_view agent, int limit) {
  LE_TRY(CheckRange("limit", limit, 1, kMaxSteps));
  const std::unique_ptr<Policy> policy = LE_TRY(MakePolicy(agent, snapshot.step));
  if (agent == "solver" && track == Track::kDiscrete &&
      snapshot.elements.size() > kMaxDiscretelySolved) {
    return BadField("agent",
                    "on the discrete track the page's solver takes up to {} elements; use greedy",
                    kMaxDiscretelySolved);
  }
  // An agent that searches looks no further than the episode's end, so that is brought nearer.
  const int elements = std::max(static_cast<int>(snapshot.elements.size()), 20);
  const int horizon = std::max(kPlanBudget / (elements * elements), 1);
  const int max_steps = std::min(snapshot.max_steps, snapshot.step + horizon);

  const Simulation now = LE_TRY(snapshot.ToSimulation());
  Simulation simulation(now.rules(), now.scene(), max_steps, {.track = track});
  simulation.Restore(now.boxes(), now.step(), now.ending());
  AtStep<Action> plan{simulation.step()};
  while (!simulation.done() && std::cmp_less(plan.actions.size(), limit)) {
    simulation.Step(plan.actions.emplace_back(policy->Act(simulation)));
  }
  return codec::ToJson(plan);
}

Result<std::string> SaliencyJson(const wire::Snapshot& snapshot) {
  const Simulation simulation = LE_TRY(snapshot.ToSimulation());
  const SaliencyMap* map = simulation.scene().saliency.get();
  if (map == nullptr) return Fail(ErrorCode::kNotFound, "the episode has no saliency map");
  double peak = 0;
  for (int y = 0; y < map->height(); ++y) {
    for (int x = 0; x < map->width(); ++x) peak = std::max(peak, map->At(x, y));
  }
  Bitmap bitmap = Bitmap::Filled({map->width(), map->height()}, kOpaque);
  for (int y = 0; peak > 0 && y < map->height(); ++y) {
    for (int x = 0; x < map->width(); ++x) {
      const double level = std::round(255 * std::max(map->At(x, y), 0.0) / peak);
      bitmap.Row(y)[x] |= static_cast<std::uint32_t>(level) * 0x010101U;
    }
  }
  return codec::ToJson(SaliencyPicture{{LE_TRY(EncodePicture(bitmap, PictureFormat::kPng))}});
}

std::string CornersJson(const wire::Snapshot& snapshot) {
  BoxCorners boxes;
  for (const wire::SnapshotElement& element : snapshot.elements) {
    const Box& box = element.box;
    boxes.corners.push_back({box.left(), box.top(), box.right(), box.bottom()});
  }
  return codec::ToJson(boxes);
}

}  // namespace layoutenv::web
