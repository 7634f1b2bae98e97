// A service leaves the decoding of backgrounds to its caller, and then does none itself.
#include <gmock/gmock.h>

#include <fstream>

#include "common/codec/json.h"
#include "tests/support/results.h"
#include "worker/service.h"

namespace layoutenv::worker {
namespace {

class PictureChecksTest : public testing::Test {
 protected:
  static constexpr int kPosters = 20;

  Catalog WriteDataset() {
    std::ofstream records(dataset.path() / "posters.jsonl");
    for (int i = 0; i < kPosters; ++i) {
      for (const int picture : {i, kPosters + i}) {
        std::ofstream(dataset.path() / fmt::format("{}.png", picture))
            << Must(EncodePicture(Bitmap::Filled({8 + picture, 8}, kOpaque), PictureFormat::kPng));
      }
      records << fmt::format(
          R"({{"id": "{0}", "split": "train", "canvas_size": [9, 9], "image_path": "{0}.png", )"
          R"("elements": [{{"type": "logo", "bbox": [0.1, 0.1, 0.3, 0.{1}], )"
          R"("layer_image_path": "{2}.png"}}]}})"
          "\n",
          i, 40 + i, kPosters + i);
    }
    records.close();
    return Must(Catalog::Open({dataset.path() / "posters.jsonl"}));
  }

  void SetUp() override { ASSERT_TRUE(Must(service.episodes().Open(0))); }

  // Gives what the request waits for, or else sets `outcome`.
  std::shared_ptr<PictureChecks> Ask(std::string_view fields,
                                     const std::shared_ptr<PictureChecks>& checked = {}) {
    const std::string request = Must(codec::JsonToMessagePack(fmt::format(
        R"({{"op": "reset", "episode_id": "e", "mode": "vlm", "dataset": "posters", {}}})",
        fields)));
    codec::Writer replies;
    auto awaited = service.Handle({.payload = request}, replies, !checked, checked).awaited;
    codec::Parser parser;
    outcome = replies.size() == 0
                  ? "no reply"
                  : Outcome(transport::ReadReplyStatus(Must(parser.Parse(replies.bytes()))));
    return awaited;
  }

  static void WorkOff(PictureChecks& checks) {
    while (!checks.waiting.empty()) checks.CheckNext();
  }

  TemporaryFolder dataset = Must(TemporaryFolder::Create());
  TemporaryFolder folder = Must(TemporaryFolder::Create());
  std::unique_ptr<store::Store> store = Must(store::Store::OpenOrCreate(folder.path(), 1));
  Service service{*store, WriteDataset(), {}};
  std::string outcome;
};

TEST_F(PictureChecksTest, AResetWaitsForItsBackgroundAndLayersOnlyOnce) {
  const auto checks = Ask(R"("record": "3")");
  ASSERT_NE(checks, nullptr);
  EXPECT_EQ(outcome, "no reply");
  EXPECT_EQ(checks->waiting.size(), 2);
  EXPECT_FALSE(service.episodes().IsCached("e"));
  WorkOff(*checks);
  Ask(R"("record": "3")", checks);
  EXPECT_EQ(outcome, "ok");
  EXPECT_EQ(Ask(R"("record": "3")"), nullptr);
  EXPECT_EQ(outcome, "ok");
}

// The files are sound, so these errors can only come from the checks.
TEST_F(PictureChecksTest, AResetWithoutASeedTakesTheResultsForTheLayoutThatWasDrawn) {
  for (int trial = 0; trial < 5; ++trial) {
    const auto checks = Ask(R"("task": "custom")");
    ASSERT_NE(checks, nullptr) << outcome;
    WorkOff(*checks);
    for (auto& [hash, result] : checks->results) result = BadRequest("as checked");
    Ask(R"("task": "custom")", checks);
    EXPECT_THAT(outcome, testing::EndsWith("as checked"));
  }
}

TEST_F(PictureChecksTest, AFileThatIsDamagedAfterItsCheckIsRefused) {
  const auto checks = Ask(R"("record": "3")");
  ASSERT_NE(checks, nullptr);
  WorkOff(*checks);
  std::filesystem::resize_file(dataset.path() / "3.png", 40);
  Ask(R"("record": "3")", checks);
  EXPECT_THAT(outcome, testing::StartsWith("bad_request: image_path"));
  EXPECT_FALSE(service.episodes().IsCached("e"));
}

}  // namespace
}  // namespace layoutenv::worker
