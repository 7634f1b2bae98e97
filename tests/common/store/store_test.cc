#include "common/store/store.h"

#include <gmock/gmock.h>

#include <map>

#include "common/core/files.h"
#include "common/core/hash.h"
#include "common/core/random.h"
#include "common/store/sqlite/folder.h"
#include "common/store/sqlite/step_sweeper.h"
#include "common/store/sqlite/writer.h"
#include "tests/support/results.h"

namespace layoutenv::store {
namespace {

using testing::HasSubstr;

class StoreTest : public testing::Test {
 protected:
  std::unique_ptr<ShardWriter> Writer() { return Must(store->OpenWriter(0, Durability::kNormal)); }
  std::unique_ptr<ShardReader> Reader() { return Must(store->OpenReader(0)); }

  static Episode Named(const std::string& id) {
    Episode episode{.id = id, .run = "it's", .task = "easy", .seed = 5, .max_steps = 50'000};
    episode.setup.start = {
        "x", 3, 4, {{"Title", "text", {0.1, 0.2, 0.3, 0.4}, 0.05, "a.png", "b"}}};
    return episode;
  }

  static std::vector<StepRecord> StepsOf(ShardReader& reader, std::string_view id) {
    return Must(reader.ReadSteps(Must(reader.Find(id)).value()));
  }

  int VersionOnDisk() {
    auto file =
        Must(sqlite::Database::Open(path / "shard-000.sqlite", sqlite::Database::Access::kRead));
    return Must(file.Select<int>("PRAGMA user_version")).value();
  }

  TemporaryFolder folder = Must(TemporaryFolder::Create());
  // With the characters that mean something in a SQLite URI.
  std::filesystem::path path = folder.path() / "a ?#%41 store";
  std::unique_ptr<Store> store = Must(Store::OpenOrCreate(path, 1));
};

TEST_F(StoreTest, KeepsWhatWasCommittedAndNothingElse) {
  auto writer = Writer();
  Head head = Must(writer->AddEpisode(Named("kept")));
  const StepRecord first{1,
                         StandardRuleset().actions().Store({7, "FLY", "é", "SMALL"}),
                         Ending::kNone,
                         0.1,
                         -0.55,
                         {{{1, 0, 0.3}}, 1e-300},
                         "[1]"};
  Must(writer->AddStep(head, first));
  Must(writer->AddMedia(ContentHash("bytes"), "bytes"));
  EXPECT_FALSE(Must(Reader()->Find("kept")));
  Must(writer->Commit());
  Must(writer->AddStep(head, {2}));
  Must(writer->AddEpisode(Named("lost")));
  writer.reset();

  const auto reader = Reader();
  EXPECT_FALSE(Must(reader->Find("lost")));
  EXPECT_EQ(Must(reader->ReadEpisode(head)).setup.start, Named("").setup.start);
  EXPECT_EQ(Must(reader->ReadMedia(ContentHash("bytes"))), "bytes");
  const std::vector<StepRecord> steps = StepsOf(*reader, "kept");
  ASSERT_EQ(steps.size(), 1);
  EXPECT_EQ(std::tie(steps[0].stored_action, steps[0].score, steps[0].note, steps[0].raw_reward),
            std::tie(first.stored_action, first.score, first.note, first.raw_reward));
}

TEST_F(StoreTest, FindsHeadsOnBothSidesOfACheckpoint) {
  auto writer = Writer();
  Head early = Must(writer->AddEpisode(Named("early")));
  Head busy = Must(writer->AddEpisode(Named("busy")));
  Must(writer->AddStep(early, {1}));
  const int count = sqlite::kCheckpointSteps + 1500;
  for (int number = 1; number <= count; ++number) {
    Must(writer->AddStep(busy, {number}));
    if (number % 1000 == 0 || number == count) Must(writer->Commit());
  }
  const auto check = [&](ShardReader& reader) {
    EXPECT_EQ(StepsOf(reader, "early").size(), 1);
    EXPECT_EQ(StepsOf(reader, "busy").size(), count);
    EXPECT_EQ(Must(reader.List({}, 0, 9))[1].steps, count);
    EXPECT_EQ(Outcome(reader.Check()), "ok");
  };
  check(writer->reader());
  check(*Reader());
  writer.reset();
  check(Writer()->reader());
}

// Some episodes lie before a checkpoint, some after, and some go on across one.
TEST_F(StoreTest, EveryFilterPagesAsAPlainSearchWould) {
  Random random(1);
  const auto writer = Writer();
  std::vector<Summary> all;
  for (int n = 0; n < sqlite::kCheckpointEpisodes * 2 + 100; ++n) {
    Episode episode = Named(std::to_string(n));
    episode.created_at = n;
    episode.run = n % 50 == 0 ? "rare" : "common";
    episode.threshold = 0.5;
    all.push_back({{episode.id, n, episode.run}, 0.5, {}, 0, Must(writer->AddEpisode(episode))});
    if (Summary& moved = all[random.Below(all.size())]; moved.ending == Ending::kNone) {
      moved.ending = static_cast<Ending>(random.Below(3));
      moved.final_quality = random.Between(0, 2) / 2.0;
      Must(writer->AddStep(moved.head,
                           {++moved.steps, {}, moved.ending, 0, 0, {{}, moved.final_quality}}));
    }
    if (n % 16 == 0) Must(writer->Commit());
  }
  Must(writer->Commit());
  EXPECT_EQ(Outcome(Reader()->Check()), "ok");

  StoreReader reader(*store);
  for (Filter filter : std::vector<Filter>{{.run = "rare"},
                                           {.done = true, .success = true},
                                           {.done = false, .since = 1900},
                                           {.success = false, .since = 1000, .until = 1100}}) {
    for (const bool newest_first : {false, true}) {
      filter.newest_first = newest_first;
      std::vector<std::string> expected;
      for (const Summary& s : all) {
        if (filter.Matches(s)) expected.push_back(s.episode_id);
      }
      if (newest_first) std::ranges::reverse(expected);
      std::vector<std::string> listed;
      for (std::optional<std::string> cursor = ""; cursor;) {
        const StoreReader::Page page = Must(reader.List(filter, *cursor, 17));
        for (const Summary& s : page.episodes) listed.push_back(s.episode_id);
        cursor = page.cursor;
      }
      EXPECT_GT(expected.size(), 17);
      EXPECT_EQ(listed, expected);
    }
  }
}

TEST_F(StoreTest, AListingCanStopAtThePresent) {
  const auto writer = Writer();
  const auto add = [&](int n) {
    Must(writer->AddEpisode(Named(std::to_string(n))));
    Must(writer->Commit());
  };
  add(0);
  StoreReader reader(*store);
  reader.StopAtPresent();
  add(1);
  for (const bool newest_first : {false, true}) {
    const StoreReader::Page page = Must(reader.List({.newest_first = newest_first}, "", 9));
    ASSERT_EQ(page.episodes.size(), 1);
    EXPECT_EQ(page.episodes[0].episode_id, "0");
  }
}

TEST_F(StoreTest, AShardThatDoesNotSayWhichItIsIsDamaged) {
  auto file =
      Must(sqlite::Database::Open(path / "shard-000.sqlite", sqlite::Database::Access::kWrite));
  Must(file.Execute("DELETE FROM shard"));
  EXPECT_THAT(Outcome(store->OpenReader(0)), HasSubstr("does not say which shard it is"));
  EXPECT_THAT(Outcome(store->OpenWriter(0, Durability::kFull)), HasSubstr("does not say"));
}

TEST_F(StoreTest, IsNotNamedByOneOfItsFiles) {
  EXPECT_THAT(Outcome(Store::Open(path / "shard-000.sqlite")), HasSubstr("takes the folder"));
}

TEST_F(StoreTest, AShardHasOneWriterAtATime) {
  auto first = Writer();
  EXPECT_EQ(Writer(), nullptr);
  first.reset();
  EXPECT_NE(Writer(), nullptr);
}

TEST_F(StoreTest, OnlyAWriterMigrates) {
  {
    const auto writer = Writer();
    Must(writer->AddEpisode(Named("old")));
    Must(writer->Commit());
  }
  const auto current = sqlite::CurrentMigrations();
  std::vector<std::string_view> later(current.begin(), current.end());

  later.emplace_back("CREATE TABLE extra (x); NOT SQL");
  EXPECT_FALSE(Must(sqlite::OpenFolder(path, later))->OpenWriter(0, Durability::kFull));
  EXPECT_EQ(VersionOnDisk(), current.size());

  later.back() = "CREATE TABLE extra (x); UPDATE episodes SET run = 'migrated'";
  const auto upgraded = Must(sqlite::OpenFolder(path, later));
  EXPECT_EQ(Must(Must(upgraded->OpenReader(0))->List({}, 0, 1))[0].run, "migrated");
  EXPECT_EQ(VersionOnDisk(), current.size());

  EXPECT_TRUE(Must(Must(upgraded->OpenWriter(0, Durability::kFull))->reader().Find("old")));
  EXPECT_EQ(VersionOnDisk(), later.size());
  EXPECT_THAT(Outcome(Store::Open(path)), HasSubstr("written by a newer LayoutEnv"));
}

TEST_F(StoreTest, IsNeverCreatedOverShardsThatLostTheirManifest) {
  std::filesystem::remove(path / "store.json");
  EXPECT_THAT(Outcome(Store::OpenOrCreate(path, 2)), HasSubstr("restore that file"));
}

TEST_F(StoreTest, AnInterruptedCreationIsFinished) {
  std::filesystem::rename(path / "store.json", path / "store.json.new");
  EXPECT_EQ(Must(Store::OpenOrCreate(path, 2))->shard_count(), 2);
  std::filesystem::rename(path / "store.json", path / "store.json.new");
  Must(Store::OpenOrCreate(path, 1));
  EXPECT_EQ(Must(Store::OpenOrCreate(path, 1))->shard_count(), 2);
}

TEST_F(StoreTest, AWriterLeavesItsFileWholeThoughAReaderOutlivesIt) {
  auto writer = Writer();
  Must(writer->AddEpisode(Named("kept")));
  Must(writer->Commit());
  Must(writer->AddEpisode(Named("dropped")));
  const auto reader = Reader();
  writer.reset();
  EXPECT_EQ(std::filesystem::file_size(path / "shard-000.sqlite-wal"), 0);
  auto file =
      Must(sqlite::Database::Open(path / "shard-000.sqlite", sqlite::Database::Access::kImmutable));
  EXPECT_EQ(Must(file.Select<std::string>("SELECT group_concat(id) FROM episodes")), "kept");
}

// Episodes of all lengths are played side by side, and some go while others go on.
TEST_F(StoreTest, DeletingAtRandomKeepsAllElseAndUsesNoKeyAgain) {
  Random random(2);
  std::map<std::string, int> kept;
  Head largest;
  const auto reader = Reader();
  for (int round = 0; round < 12; ++round) {
    auto writer = Writer();
    for (int n = 0; n < 20; ++n) {
      const std::string id = fmt::format("{}-{}", round, n);
      const Head head = Must(writer->AddEpisode(Named(id)));
      EXPECT_GT(head.episode, std::exchange(largest.episode, head.episode));
      kept[id] = 0;
    }
    for (int n = 0; n < 1500; ++n) {
      auto& [id, steps] =
          *std::next(kept.begin(), static_cast<int>(random.Below(1 + random.Below(kept.size()))));
      Head head = Must(writer->reader().Find(id)).value();
      Must(writer->AddStep(head, {++steps}));
      EXPECT_GT(head.last, std::exchange(largest.last, head.last));
    }
    Must(writer->Commit());
    writer.reset();

    std::vector<EpisodeVersion> chosen;
    for (const Summary& s : Must(reader->List({}, 0, 1000))) {
      if (round % 4 != 3 && random.Below(round % 4 == 0 ? 10 : 2) != 0) continue;
      chosen.push_back({s.episode_id, s.created_at, s.steps});
      kept.erase(s.episode_id);
    }
    Must(store->Delete(0, chosen));
    std::map<std::string, int> found;
    for (const Summary& s : Must(reader->List({}, 0, 1000))) {
      found[s.episode_id] = static_cast<int>(Must(reader->ReadSteps(s.head)).size());
    }
    ASSERT_EQ(found, kept);
    ASSERT_EQ(Outcome(reader->Check()), "ok");
  }
}

TEST_F(StoreTest, RetentionSweepsAwayEveryStepThatItLeftLoose) {
  const auto writer = Writer();
  const auto rows = [&] {
    auto file =
        Must(sqlite::Database::Open(path / "shard-000.sqlite", sqlite::Database::Access::kRead));
    return Must(file.Select<int>("SELECT count(*) FROM steps")).value();
  };
  const auto retain_until = [&](int expected) {
    while (rows() > expected) Must(Must(writer->Maintain({.milliseconds = 0})).health);
    EXPECT_EQ(rows(), expected);
    EXPECT_EQ(Outcome(Reader()->Check()), "ok");
  };
  Head slow = Must(writer->AddEpisode(Named("slow")));
  Head quick = Must(writer->AddEpisode(Named("quick")));
  for (int number = 1; number <= 20'000; ++number) {
    Must(writer->AddStep(slow, {number}));
    Must(
        writer->AddStep(quick, {number, {}, number < 20'000 ? Ending::kNone : Ending::kTruncated}));
  }
  Must(writer->Commit());
  retain_until(20'000);
  EXPECT_EQ(StepsOf(*Reader(), "slow").size(), 20'000);

  // The sweep has passed its steps already.
  Must(writer->AddStep(slow, {20'001, {}, Ending::kTerminated}));
  Must(writer->Commit());
  retain_until(0);
}

TEST_F(StoreTest, TheSweepKeepsUpWithEpisodesThatOutlastItsDistance) {
  constexpr int kAtOnce = 100;  // Episodes, each of as many steps. One ends in each round.
  auto file = Must(sqlite::Database::Open(path / "sweep", sqlite::Database::Access::kCreate));
  Must(file.Script(R"(
      BEGIN;
      CREATE TABLE episodes (key INTEGER PRIMARY KEY);
      CREATE TABLE steps (key INTEGER PRIMARY KEY, episode);
      CREATE TABLE heads (last, ending);
      CREATE TABLE deleted AS SELECT 0 AS steps, 0 AS loose_steps)"));
  sqlite::StepSweeper sweeper(file);
  const auto number = [&](const char* sql) { return Must(file.Select<int>(sql)).value(); };
  for (int round = 1; round <= 8 * kAtOnce; ++round) {
    Must(file.Execute("INSERT INTO episodes VALUES (?)", round));
    Must(file.Execute("INSERT INTO steps (episode) SELECT key FROM episodes"));
    const std::int64_t last_step = file.last_key();
    if (round < kAtOnce) continue;
    Must(file.Execute("DELETE FROM episodes WHERE key = ?", round + 1 - kAtOnce));
    Must(file.Execute("UPDATE deleted SET steps = steps + ?1, loose_steps = loose_steps + ?1",
                      kAtOnce));
    sweeper.NotePace(last_step);
    while (Must(sweeper.IsDue())) Must(sweeper.Sweep());
    // The steps in play are half of the square.
    ASSERT_LT(number("SELECT count(*) FROM steps"), 3 * kAtOnce * kAtOnce / 2) << round;
  }
}

TEST_F(StoreTest, ASearchGetsPastDamageThatIsFarAheadOrNoneOfItsConcern) {
  auto writer = Writer();
  for (int n = 1; n <= 2 * sqlite::kCheckpointEpisodes; ++n) {
    Episode episode = Named(std::to_string(n));
    if (n == 1 || n == 700 || n == 1000 || n == 1900) episode.run = "rare";
    Must(writer->AddEpisode(episode));
  }
  Must(writer->Commit());
  writer.reset();
  Must(Must(sqlite::Database::Open(path / "shard-000.sqlite", sqlite::Database::Access::kWrite))
           .Execute("UPDATE episodes SET seed = 'x' WHERE key = 700 OR key BETWEEN 1100 AND 1800"));
  for (const bool newest_first : {false, true}) {
    std::vector<std::string> found;
    std::string damage;
    StoreReader reader(*store, [&](const Error& error) { damage = error.message; });
    Must(reader.ForEach({.run = "rare", .newest_first = newest_first}, [&](const Summary& s) {
      found.push_back(s.episode_id);
      return Result<>();
    }));
    EXPECT_THAT(found, testing::UnorderedElementsAre("1", "1000", "1900"));
    EXPECT_THAT(damage, HasSubstr("a bad value of seed"));
  }
}

}  // namespace
}  // namespace layoutenv::store
