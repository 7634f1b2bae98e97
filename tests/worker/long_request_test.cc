// A service leaves what is slow to its caller as side work, and stores large files one by one.
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <fstream>

#include "common/codec/json.h"
#include "common/core/hash.h"
#include "tests/support/results.h"
#include "worker/service.h"

namespace layoutenv::worker {
namespace {

class LongRequestTest : public testing::Test {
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

  // Runs one part of the request, and returns how it went.
  std::string Ask(std::string_view fields, std::string_view op = R"("reset", "episode_id": "e")") {
    const std::string request =
        Must(codec::JsonToMessagePack(fmt::format(R"({{"op": {}, {}}})", op, fields)));
    codec::Writer replies;
    if (service.Handle({.payload = request}, replies, {&progress, [this] { return is_overdue; }})
            .is_paused) {
      return progress.side_work ? "side work" : "paused";
    }
    progress = {};
    codec::Parser parser;
    return Outcome(transport::ReadReplyStatus(Must(parser.Parse(replies.bytes()))));
  }

  void DoSideWork() {
    std::jthread(std::exchange(progress.side_work, nullptr), std::ref(progress));
  }
  void Commit() { Must(service.episodes().FinishCommit(0, service.episodes().TryCommit(0))); }

  // Makes the picture 9 MB long, and returns its hash. Decoders ignore what follows a PNG's end.
  MediaHash Enlarge(const std::string& name) {
    std::filesystem::resize_file(dataset.path() / name, 9'000'000);
    return ContentHash(Must(ReadFile(dataset.path() / name)));
  }
  bool IsStored(const MediaHash& hash) {
    return Must(store->OpenReader(0))->ReadMedia(hash).has_value();
  }

  TemporaryFolder dataset = Must(TemporaryFolder::Create());
  TemporaryFolder folder = Must(TemporaryFolder::Create());
  std::unique_ptr<store::Store> store = Must(store::Store::OpenOrCreate(folder.path(), 1));
  Service service{*store, WriteDataset(), {}};
  Progress progress;
  bool is_overdue = false;
};

constexpr std::string_view kPoster = R"("mode": "vlm", "dataset": "posters", "record": "3")";

std::string SampleOf(int elements) {
  std::vector<std::string> all(elements, R"({"type": "text", "bbox": [0.1, 0.1, 0.3, 0.4]})");
  return fmt::format(R"("sample": {{"canvas_size": [9, 9], "elements": [{}]}})",
                     fmt::join(all, ","));
}

TEST_F(LongRequestTest, OnlySideWorkReadsAResetsFiles) {
  ASSERT_EQ(Ask(kPoster), "side work");
  EXPECT_FALSE(service.episodes().IsCached("e"));
  DoSideWork();
  std::filesystem::remove(dataset.path() / "3.png");
  EXPECT_EQ(Ask(kPoster), "ok");
  EXPECT_EQ(Ask(kPoster), "ok") << "a repeat needs no side work";
}

TEST_F(LongRequestTest, AnErrorOfSideWorkIsTheReply) {
  std::filesystem::resize_file(dataset.path() / "3.png", 40);
  ASSERT_EQ(Ask(kPoster), "side work");
  DoSideWork();
  EXPECT_THAT(Ask(kPoster), testing::StartsWith("bad_request: image_path"));
  EXPECT_FALSE(service.episodes().IsCached("e"));
}

TEST_F(LongRequestTest, OnlyALargeLayoutIsSideWork) {
  for (const std::string_view op : {R"("measure")", R"("reset", "episode_id": "large")"}) {
    ASSERT_EQ(Ask(SampleOf(33), op), "side work");
    DoSideWork();
    EXPECT_EQ(Ask(SampleOf(33), op), "ok");
  }
  EXPECT_EQ(Ask(SampleOf(32), R"("measure")"), "ok");
  EXPECT_EQ(Ask(SampleOf(32)), "ok");
}

TEST_F(LongRequestTest, LargeFilesAreCommittedOneByOne) {
  const std::array hashes = {Enlarge("3.png"), Enlarge("23.png")};
  ASSERT_EQ(Ask(kPoster), "side work");
  DoSideWork();
  for (const int stored : {1, 2}) {
    ASSERT_EQ(Ask(kPoster), "paused");
    Commit();
    EXPECT_EQ(IsStored(hashes[0]) + IsStored(hashes[1]), stored);
  }
  EXPECT_EQ(Ask(kPoster), "ok");
  Commit();
  service.episodes().Close(0);
  ASSERT_TRUE(Must(service.episodes().Open(0)));
  EXPECT_TRUE(IsStored(hashes[0]) && IsStored(hashes[1]));
}

TEST_F(LongRequestTest, AStepPausesBetweenTheLayersOfItsPictureAndIsTakenOnce) {
  constexpr std::string_view kLayered = R"("mode": "vlm", "image": {"style": "poster"},
      "sample": {"canvas_size": [9, 9], "elements": [
        {"type": "logo", "bbox": [0.1, 0.1, 0.3, 0.4], "layer_image_path": "1.png"},
        {"type": "logo", "bbox": [0.5, 0.1, 0.7, 0.4], "layer_image_path": "2.png"}]})";
  ASSERT_EQ(Ask(kLayered), "side work");
  DoSideWork();
  ASSERT_EQ(Ask(kLayered), "ok");
  is_overdue = true;
  for (const std::string_view outcome : {"paused", "ok"}) {
    EXPECT_EQ(Ask(R"("step": 0, "action": 1)", R"("step", "episode_id": "e")"), outcome);
    Commit();
  }
  EXPECT_EQ(Must(service.episodes().Read(0, "e")).steps.size(), 1);
}

TEST_F(LongRequestTest, TheFilesOfAResetThatNeverEndedAreDeletedWhenTheShardOpens) {
  const MediaHash hash = Enlarge("3.png");
  ASSERT_EQ(Ask(kPoster), "side work");
  DoSideWork();
  ASSERT_EQ(Ask(kPoster), "paused");
  Commit();
  ASSERT_TRUE(IsStored(hash));
  service.episodes().Close(0);
  ASSERT_TRUE(Must(service.episodes().Open(0)));
  EXPECT_FALSE(IsStored(hash));
}

}  // namespace
}  // namespace layoutenv::worker
