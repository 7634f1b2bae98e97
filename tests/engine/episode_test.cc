// Plays whole episodes with the engine alone: no dataset, store, socket or renderer is linked.
#include <gmock/gmock.h>

#include "engine/arrays.h"
#include "engine/grade.h"
#include "engine/observation.h"
#include "engine/reset.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

// Offers one poster, and no media.
class OnePoster final : public DesignSource, public MediaDecoder {
 public:
  Result<DatasetLabel> LabelOf(std::string_view) const override { return DatasetLabel{"one"}; }
  Result<Design> Draw(std::string_view, Split, const Task&, std::uint64_t) const override {
    return Design{{"poster",
                   600,
                   800,
                   {{"Title", "Fair", {0.5, 0.2, 0.7, 0.12}},
                    {"Bodytext", "Sunday at noon", {0.5, 0.4, 0.7, 0.1}},
                    {"Logo", "", {0.5, 0.85, 0.2, 0.1}}}}};
  }
  Result<Design> RecordById(std::string_view, std::string_view) const override { return None(); }
  Result<Design> RecordAt(std::string_view, std::size_t) const override { return None(); }
  Result<std::string> ReadMedia(std::string_view) const override { return None(); }
  Result<std::string> CheckPicture(const MediaHash&, std::string_view, bool) override {
    return None();
  }
  Result<Map> SaliencyOf(const EpisodeSetup&, const ReadFile&) override { return nullptr; }

 private:
  static Failure None() { return Fail(ErrorCode::kNotFound, "there is none"); }
};

TEST(Engine, ResetsStepsObservesReplaysAndGradesAnEpisode) {
  OnePoster poster;
  NewEpisode begun = Must(Reset({}, 7, {poster, poster}));
  EpisodeState state{begun.start};
  ElementRows arrays;
  Observation observation;
  std::vector<StepRecord> records;
  while (!state.simulation.done()) {
    const std::vector<double> ahead = state.simulation.Lookahead();
    const auto best = std::ranges::max_element(ahead);
    state.Take(Action::FromFlat(best - ahead.begin()));
    ASSERT_EQ(state.simulation.quality(), *best);
    records.push_back(state.ToRecord());

    Observe(state, Presentation::Of(begun.episode.setup), observation);
    arrays.Update(state);
    for (const ElementView& element : observation.elements) {
      ASSERT_EQ(arrays.rows()[element.id][0], static_cast<float>(element.cx));
      ASSERT_EQ(arrays.rows()[element.id][1], static_cast<float>(element.cy));
    }
  }
  ASSERT_GT(records.size(), 2);

  const Recording recording = Must(Recording::Of(begun.episode, records, poster, {}));
  for (const StepRecord& record : records) {
    const EpisodeState again = recording.At(record.number);
    EXPECT_EQ(again.simulation.score(), record.score);
    EXPECT_EQ(again.reward, record.reward);
  }
  const EpisodeGrade grade = GradeOf(recording);
  EXPECT_EQ(std::tie(grade.task, grade.dataset, grade.rules),
            std::tuple("easy", "one", "standard-v2"));
  EXPECT_EQ(grade.q_delta, state.simulation.q_delta());
  EXPECT_TRUE(grade.success);
  EXPECT_LT(grade.final_distance, grade.initial_distance);
}

TEST(Engine, AStepSaysWhichElementsChanged) {
  OnePoster poster;
  ResetOptions options;
  options.noise = 0;
  Simulation simulation = Must(Reset(options, 0, {poster, poster})).start;
  EXPECT_EQ(simulation.Step({2, "MOVE", "UP", "SMALL"}).changed, ElementSet(0b100));
  EXPECT_EQ(simulation.Step({1, "ALIGN", "CENTER_X"}).changed, ElementSet());
  EXPECT_EQ(simulation.Step({1, "FLY"}).changed, ElementSet());
}

}  // namespace
}  // namespace layoutenv
