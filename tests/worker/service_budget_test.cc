// A service keeps to its cache's limit after every request, however many come before a commit.
#include <gtest/gtest.h>

#include <fstream>

#include "common/codec/json.h"
#include "tests/support/results.h"
#include "worker/service.h"

namespace layoutenv::worker {
namespace {

class ServiceBudgetTest : public testing::Test {
 protected:
  static constexpr int kMaps = 12;
  // Room for the tables of two maps.
  static constexpr std::size_t kLimit = std::size_t{2} << 20U;

  Catalog WriteMaps() {
    for (int i = 0; i < kMaps; ++i) {
      std::ofstream(media.path() / fmt::format("{}.png", i))
          << Must(EncodePicture(Bitmap::Filled({300 + i, 300}, ~0U), PictureFormat::kPng));
    }
    return Must(Catalog::Open({media.path()}));
  }

  void SetUp() override { ASSERT_TRUE(Must(service.episodes().Open(0))); }

  static std::string SampleOn(int map) {
    return fmt::format(
        R"("mode": "vlm", "sample": {{"canvas_size": [9, 9], "saliency_image_path": "{}.png", )"
        R"("elements": [{{"type": "logo", "bbox": [0.1, 0.1, 0.3, 0.4]}}]}})",
        map);
  }

  void ExpectToFit(const std::string& fields) {
    const std::string request = Must(codec::JsonToMessagePack("{" + fields + "}"));
    codec::Writer replies;
    service.Handle({.payload = request}, replies);
    codec::Parser parser;
    EXPECT_EQ(Outcome(transport::ReadReplyStatus(Must(parser.Parse(replies.bytes())))), "ok");
    EXPECT_LE(service.budget().bytes(), kLimit) << fields;
  }

  TemporaryFolder media = Must(TemporaryFolder::Create());
  TemporaryFolder folder = Must(TemporaryFolder::Create());
  std::unique_ptr<store::Store> store = Must(store::Store::OpenOrCreate(folder.path(), 1));
  Service service{*store, WriteMaps(), {.cache_bytes = kLimit}};
};

TEST_F(ServiceBudgetTest, HoldsWhileMeasuring) {
  for (int i = 0; i < kMaps; ++i) ExpectToFit(R"("op": "measure", )" + SampleOn(i));
}

TEST_F(ServiceBudgetTest, HoldsWhileLookingAhead) {
  for (int i = 0; i < kMaps; ++i) {
    ExpectToFit(fmt::format(R"("op": "reset", "episode_id": "e{}", {})", i, SampleOn(i)));
  }
  for (int i = 0; i < kMaps; ++i) {
    ExpectToFit(fmt::format(R"("op": "lookahead", "episode_id": "e{}")", i));
  }
}

}  // namespace
}  // namespace layoutenv::worker
