#include "analysis/dataset_versions.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace layoutenv::analysis {
namespace {

// An episode as release 1.0.0 stored it, without a digest.
struct OldEpisode {
  std::int64_t time = 0;
  std::uint64_t seed = 0;
  std::int64_t layout_id = 0;
  std::int64_t design = 0;
  bool fork = false;
};

// Each episode's version as a digit, or a dash for none.
std::string VersionsOf(const std::vector<OldEpisode>& episodes) {
  std::vector<std::pair<EpisodeSummary, wire::Origin>> listed;
  listed.reserve(episodes.size());
  for (const OldEpisode& e : episodes) {
    listed.emplace_back(
        EpisodeSummary{.created_at = e.time,
                       .task = "easy",
                       .dataset = "posters",
                       .split = Split::kTest,
                       .seed = e.seed,
                       .parent = e.fork ? std::optional<std::string>("p") : std::nullopt},
        wire::Origin{.layout_id = e.layout_id, .design = e.design});
  }
  DatasetVersions versions;
  for (const auto& [summary, origin] : listed) versions.Note(summary, origin);
  versions.FindEdits();
  std::string digits;
  for (const auto& [summary, origin] : listed) {
    digits += versions.Identify(summary, origin).dataset_version.value_or("-").back();
  }
  return digits;
}

TEST(DatasetVersions, AnUnchangedFileHasNone) {
  EXPECT_EQ(VersionsOf({{1, 0, 7, 70}, {2, 1, 8, 80}, {900, 0, 7, 70}, {901, 2, 8, 80}}), "----");
}

TEST(DatasetVersions, AnIdWithAnotherDesignShowsAnEditAtTheLongestPause) {
  EXPECT_EQ(VersionsOf({{1, 0, 7, 70}, {2, 1, 8, 80}, {900, 2, 8, 80}, {901, 3, 7, 71}}), "1122");
}

TEST(DatasetVersions, ASeedWithAnotherDesignShowsAnEditWithoutIds) {
  EXPECT_EQ(VersionsOf({{1, 0, 0, 70}, {2, 1, 0, 80}, {900, 0, 0, 71}, {901, 1, 0, 81}}), "1122");
}

TEST(DatasetVersions, SeveralEditsAreFoundInAnyOrder) {
  EXPECT_EQ(VersionsOf({{90, 2, 7, 72}, {1, 0, 7, 70}, {50, 1, 7, 71}, {51, 3, 8, 80}}), "3122");
}

TEST(DatasetVersions, IdsThatAreNotUniqueShowNoEdit) {
  EXPECT_EQ(VersionsOf({{1, 0, 7, 70}, {2, 1, 7, 71}, {3, 2, 7, 70}, {4, 3, 8, 80}, {5, 4, 8, 81}}),
            "-----");
  std::vector<OldEpisode> one_id;
  one_id.reserve(20);
  for (std::uint32_t n = 1; n <= 20; ++n) one_id.push_back({n, n, 7, n});
  EXPECT_EQ(VersionsOf(one_id), std::string(20, '-'));
}

TEST(DatasetVersions, EpisodesWithoutMediaHelpToPlaceAnEditOfMedia) {
  const auto at = [](std::int64_t time) {
    return EpisodeSummary{.created_at = time, .dataset = "posters"};
  };
  const wire::Origin plain{.digest = "d", .design = 80};
  DatasetVersions versions;
  versions.Note(at(1), {.digest = "d", .design = 70, .media = 1});
  versions.Note(at(900), plain);
  versions.Note(at(901), {.digest = "d", .design = 70, .media = 2});
  versions.FindEdits();
  EXPECT_EQ(versions.Identify(at(900), plain).dataset_version, "d-2");
}

TEST(DatasetVersions, ALateForkDoesNotHideAnEdit) {
  EXPECT_THAT(VersionsOf({{1, 0, 7, 70}, {50, 1, 7, 71}, {90, 0, 7, 70, true}}),
              testing::StartsWith("12"));
}

}  // namespace
}  // namespace layoutenv::analysis
