#include "worker/request_hash.h"

#include <gtest/gtest.h>

#include "common/codec/json.h"
#include "common/core/hash.h"
#include "tests/support/results.h"

namespace layoutenv::worker {
namespace {

// The hash of the value's shortest MessagePack, with its keys as they are written.
std::int64_t HashAsWritten(std::string_view json) {
  return static_cast<std::int64_t>(StableHash(Must(codec::FromJson<codec::Packed>(json)).data));
}

std::int64_t HashOfReset(std::string_view json) {
  return ResetHasher(Must(codec::FromJson<ResetOptions>(json))).With(0);
}

TEST(RequestHash, IsThatOfWhatDiffersFromTheDefaultsInTheOrderOfTheNames) {
  EXPECT_EQ(HashOfReset("{}"), HashAsWritten("{}"));
  EXPECT_EQ(HashOfReset(R"({"image": true})"), HashAsWritten(R"({"image": {}})"));
  EXPECT_EQ(HashOfReset(R"({"image": false})"), HashAsWritten(R"({"image": false})"));
  EXPECT_EQ(HashOfReset(R"({
      "task": "easy", "run": null, "noise": 0, "weights": {"spacing": 2, "overlap": null},
      "image": {"size": 64, "format": "png"},
      "sample": {"id": 7, "canvas_size": [3, 4],
                 "elements": [{"type": "T", "text": null, "bbox": [0, 0, 1, 1]}]}})"),
            HashAsWritten(R"({
      "image": {"size": 64}, "noise": 0.0,
      "sample": {"canvas_size": [3.0, 4.0],
                 "elements": [{"bbox": [0.0, 0.0, 1.0, 1.0], "type": "T"}], "id": "7"},
      "task": "easy", "weights": {"spacing": 2.0}})"));
  EXPECT_EQ(HashFork({.episode_id = "a", .step = 0, .new_episode_id = "b", .agent = ""}),
            HashAsWritten(R"({"agent": "", "episode_id": "a", "step": 0})"));
}

}  // namespace
}  // namespace layoutenv::worker
