// What every store promises, and what a shared one promises beside.
#include <gmock/gmock.h>

#include <atomic>
#include <bit>
#include <limits>
#include <set>
#include <thread>

#include "common/core/hash.h"
#include "common/store/postgres/database.h"
#include "common/store/postgres/schema.h"
#include "common/store/store.h"
#include "tests/support/postgres.h"

namespace layoutenv::store {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class AnyStore : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    location = folder.path();
    if (GetParam() == "postgres") {
      if (TestPostgres::Get() == nullptr) GTEST_SKIP() << "PostgreSQL is not installed";
      location = TestPostgres::Get()->EmptyDatabase();
    }
    store = Must(Store::OpenOrCreate(location, 2));
  }

  // Each has a connection of its own, as in another process.
  std::unique_ptr<ShardWriter> Writer(int shard = 0) const {
    return Must(Must(Store::Open(location))->OpenWriter(shard, Durability::kFull));
  }
  std::unique_ptr<ShardReader> Reader(int shard = 0) const {
    return Must(store->OpenReader(shard));
  }

  static Episode Called(const std::string& id) {
    Episode episode{.id = id, .task = "easy", .threshold = 0.5, .max_steps = 50'000};
    episode.setup.start = {"x", 3, 4, {{"Title", "text", {0.1, 0.2, 0.3, 0.4}}}};
    return episode;
  }

  static std::vector<StepRecord> StepsOf(ShardReader& reader, std::string_view id) {
    return Must(reader.ReadSteps(Must(reader.Find(id)).value()));
  }

  std::vector<std::string> Listed(const Filter& filter, int page_size = 2) const {
    std::vector<std::string> ids;
    StoreReader reader(*store);
    for (std::optional<std::string> cursor = ""; cursor;) {
      const StoreReader::Page page = Must(reader.List(filter, *cursor, page_size));
      for (const Summary& summary : page.episodes) ids.push_back(summary.episode_id);
      cursor = page.cursor;
    }
    return ids;
  }

  TemporaryFolder folder = Must(TemporaryFolder::Create());
  std::string location;
  std::unique_ptr<Store> store;
};

class SharedStore : public AnyStore {};

constexpr auto kByName = [](const auto& test) { return test.param; };
INSTANTIATE_TEST_SUITE_P(Contract, AnyStore, testing::Values("sqlite", "postgres"), kByName);
INSTANTIATE_TEST_SUITE_P(Contract, SharedStore, testing::Values("postgres"), kByName);

TEST_P(AnyStore, KeepsItsIdAndItsShards) {
  const auto again = Must(Store::OpenOrCreate(location, 7));
  EXPECT_EQ(again->id(), store->id());
  EXPECT_EQ(again->shard_count(), 2);
  EXPECT_EQ(Outcome(again->Ping()), "ok");
}

TEST_P(AnyStore, ShowsWritesToTheirWriterAtOnceAndToOthersWhenCommitted) {
  auto writer = Writer();
  Head head = Must(writer->AddEpisode(Called("kept")));
  Must(writer->AddStep(head, {1}));
  Must(writer->AddMedia(ContentHash("file"), "file"));
  EXPECT_EQ(Must(writer->reader().ReadEpisode(head)).id, "kept");
  EXPECT_EQ(Must(writer->reader().ReadMedia(ContentHash("file"))), "file");
  EXPECT_EQ(StepsOf(writer->reader(), "kept").size(), 1);
  EXPECT_FALSE(Must(Reader()->Find("kept")));
  Must(writer->Commit());

  const Head old = head;
  Must(writer->AddStep(head, {2}));
  Must(writer->AddMedia(ContentHash("file"), "file"));
  Must(writer->Commit());
  Must(writer->AddStep(head, {3}));
  Must(writer->AddEpisode(Called("lost")));
  EXPECT_EQ(StepsOf(writer->reader(), "kept").size(), 3);
  writer.reset();

  const auto reader = Reader();
  EXPECT_EQ(StepsOf(*reader, "kept").size(), 2);
  EXPECT_EQ(Must(reader->ReadSteps(old)).size(), 1);
  EXPECT_EQ(Must(reader->ReadMedia(ContentHash("file"))), "file");
  EXPECT_THAT(Outcome(reader->ReadMedia(ContentHash("other"))), HasSubstr("missing"));
  EXPECT_FALSE(Must(reader->Find("lost")));
  EXPECT_FALSE(Must(Reader(1)->Find("kept")));
  EXPECT_EQ(Must(reader->CountEpisodes()), 1);
  EXPECT_EQ(Outcome(reader->Check()), "ok");
}

TEST_P(AnyStore, NeverTakesAnIdTwice) {
  const auto writer = Writer();
  Must(writer->AddEpisode(Called("a")));
  Must(writer->Commit());
  EXPECT_FALSE(writer->AddEpisode(Called("a")) && writer->Commit());
  EXPECT_EQ(Must(Reader()->CountEpisodes()), 1);
}

TEST_P(AnyStore, KeepsEveryBitOfANumber) {
  using Limits = std::numeric_limits<double>;
  const std::vector<double> numbers = {0.1 + 0.2, -1.0 / 3, Limits::denorm_min(), Limits::max()};
  const auto writer = Writer();
  Episode episode = Called("a");
  episode.seed = (std::uint64_t{1} << 53U) - 1;
  episode.request_hash = INT64_MIN;
  episode.rules.weights.values = {0.1, 1e-300, 3, 4, 5, 6};
  episode.rules.terminal_bonus = false;
  Head head = Must(writer->AddEpisode(episode));
  for (int number = 0; const double x : numbers) {
    Must(writer->AddStep(head, {++number, StoredAction(5), {}, x, -x, {{{x, 1, 2, 3, 4}}, x}}));
  }
  Must(writer->Commit());

  const Episode read = Must(Reader()->ReadEpisode(head));
  EXPECT_EQ(Checksum(read, PackSetup(read.setup)), Checksum(episode, PackSetup(episode.setup)));
  const std::vector<StepRecord> steps = StepsOf(*Reader(), "a");
  ASSERT_EQ(steps.size(), numbers.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const double x = numbers[i];
    EXPECT_EQ(std::bit_cast<std::uint64_t>(steps[i].reward), std::bit_cast<std::uint64_t>(x));
    EXPECT_EQ(steps[i].raw_reward, -x);
    EXPECT_EQ(steps[i].score, (Score{{{x, 1, 2, 3, 4}}, x}));
    EXPECT_EQ(steps[i].stored_action, StoredAction(5));
  }
}

TEST_P(AnyStore, KeepsAnyTextWhole) {
  const auto writer = Writer();
  for (const std::string& text : {""s, "a\0b"s, "a\0c"s, "\xff\xfe"s, "\xed\xa0\x80"s, "\xc0\x80"s,
                                  "\1"s, "\00161"s, "é😀"s, R"('"; \x00 %s $1 {,})"s, "NULL"s}) {
    Episode episode = Called(text);
    episode.run = episode.agent = episode.dataset = episode.parent = text;
    Head head = Must(writer->AddEpisode(episode));
    const StoredAction action = StandardRuleset().actions().Store({7, "a\0"s, "é", ""});
    Must(writer->AddStep(head, {.number = 1, .stored_action = action, .note = text}));
    Must(writer->AddMedia(ContentHash(text), text));
    Must(writer->Commit());

    const auto reader = Reader();
    EXPECT_EQ(Must(reader->ReadEpisode(Must(reader->Find(text)).value())).parent, text);
    EXPECT_EQ(StepsOf(*reader, text).at(0).note, text);
    EXPECT_EQ(StepsOf(*reader, text).at(0).stored_action, action);
    EXPECT_EQ(Must(reader->ReadMedia(ContentHash(text))), text);
    EXPECT_THAT(Listed({.run = text}), ElementsAre(text));
  }
}

TEST_P(AnyStore, ListsByEachFilterInEitherOrder) {
  const std::array writers = {Writer(0), Writer(1)};
  for (int i = 0; i < 6; ++i) {
    Episode episode = Called(std::to_string(i));
    episode.created_at = 100 + i;
    if (i == 1) episode.run = "r";
    if (i == 2) episode.agent = "a";
    if (i == 3) episode.task = "hard";
    Head head = Must(writers[i % 2]->AddEpisode(episode));
    const Ending ending = i == 4 ? Ending::kTruncated : Ending::kNone;
    Must(writers[i % 2]->AddStep(head, {.number = 1, .ending = ending, .score = {{}, i / 10.0}}));
  }
  for (const auto& writer : writers) Must(writer->Commit());

  EXPECT_THAT(Listed({}), ElementsAre("0", "1", "2", "3", "4", "5"));
  EXPECT_THAT(Listed({.newest_first = true}), ElementsAre("5", "4", "3", "2", "1", "0"));
  EXPECT_THAT(Listed({.run = "r"}), ElementsAre("1"));
  EXPECT_THAT(Listed({.agent = "a"}), ElementsAre("2"));
  EXPECT_THAT(Listed({.task = "hard"}), ElementsAre("3"));
  EXPECT_THAT(Listed({.rules = "other"}), IsEmpty());
  EXPECT_THAT(Listed({.done = true}), ElementsAre("4"));
  EXPECT_THAT(Listed({.success = true}), ElementsAre("5"));
  EXPECT_THAT(Listed({.done = false, .since = 102, .until = 105}), ElementsAre("2", "3"));
}

TEST_P(AnyStore, ReadsListedEpisodesOfAnySize) {
  const auto writer = Writer();
  const auto note = [](int i) { return std::string(i % 7 == 0 ? 5000 : 5, '1'); };
  for (int i = 0; i < 300; ++i) {
    Episode episode = Called(std::to_string(i));
    episode.setup.start.id = std::string(i % 50 == 0 ? 20'000 : 1, 'x');
    Head head = Must(writer->AddEpisode(episode));
    for (int n = 1; n <= i % 4; ++n)
      Must(writer->AddStep(head, {.number = n, .note = note(i + n)}));
  }
  Must(writer->Commit());
  const auto reader = Reader();
  int i = 0;
  for (const Summary& summary : Must(reader->List({}, 0, 1000))) {
    EXPECT_EQ(Must(reader->ReadEpisode(summary.head)).id, std::to_string(i));
    const std::vector<StepRecord> steps = Must(reader->ReadSteps(summary.head));
    EXPECT_EQ(steps.size(), i % 4);
    for (const StepRecord& step : steps) EXPECT_EQ(step.note, note(i + step.number));
    ++i;
  }
  EXPECT_EQ(i, 300);
}

TEST_P(AnyStore, DeletesOnlyUnchangedEpisodesAndTheMediaThatOnlyTheyUse) {
  {
    const auto writer = Writer();
    for (const std::string id : {"old", "moved"}) {
      Episode episode = Called(id);
      episode.setup.background = ContentHash(id);
      episode.setup.layers = {ContentHash("both")};
      for (const std::string& file : {id, "both"s}) Must(writer->AddMedia(ContentHash(file), file));
      Head head = Must(writer->AddEpisode(episode));
      Must(writer->AddStep(head, {1}));
    }
    Must(writer->Commit());
    EXPECT_TRUE(Must(store->IsInUse()));
  }
  const auto reader = Reader();
  const std::vector<Summary> listed = Must(reader->List({}, 0, 9));
  Must(store->Delete(0,
                     std::vector<EpisodeVersion>{{"old", 0, 1}, {"moved", 0, 0}, {"moved", 7, 1}}));

  EXPECT_THAT(Listed({}), ElementsAre("moved"));
  EXPECT_TRUE(reader->IsDeleted(listed[0]));
  EXPECT_FALSE(reader->IsDeleted(listed[1]));
  EXPECT_FALSE(reader->ReadMedia(ContentHash("old")));
  EXPECT_TRUE(reader->ReadMedia(ContentHash("moved")));
  EXPECT_TRUE(reader->ReadMedia(ContentHash("both")));
  EXPECT_EQ(Outcome(reader->Check()), "ok");
}

TEST_P(SharedStore, ACommitThatReliesOnWhatWasDeletedWritesNothing) {
  const auto writer = Writer();
  const auto add = [&](const std::string& id) {
    Episode episode = Called(id);
    episode.setup.background = ContentHash("file");
    Must(writer->AddMedia(ContentHash("file"), "file"));
    return Must(writer->AddEpisode(episode));
  };
  Head head = add("a");
  Must(writer->Commit());
  Must(store->Delete(0, std::vector<EpisodeVersion>{{"a", 0, 0}}));

  add("b");
  EXPECT_THAT(Outcome(writer->Commit()), HasSubstr("deleted"));
  writer->UseCached("a", head);
  EXPECT_THAT(Outcome(writer->Commit()), HasSubstr("deleted"));
  Must(writer->AddStep(head, {1}));
  EXPECT_THAT(Outcome(writer->Commit()), HasSubstr("deleted"));
  add("b");
  Must(writer->Commit());
  EXPECT_TRUE(Reader()->ReadMedia(ContentHash("file")));
  EXPECT_EQ(Outcome(Reader()->Check()), "ok");
}

TEST_P(SharedStore, ALostRaceWritesNothingAndLeavesItsWriterUsable) {
  const auto winner = Writer();
  const auto loser = Writer();
  Head head = Must(winner->AddEpisode(Called("a")));
  Must(winner->Commit());
  const Head stale = Must(loser->reader().Find("a")).value();
  Must(loser->Commit());
  Must(winner->AddStep(head, {1, StoredAction(1)}));
  Must(winner->Commit());

  const auto attempt = [&](const std::function<void()>& write) {
    Must(loser->AddEpisode(Called("bystander")));
    write();
    return Outcome(loser->Commit());
  };
  Head behind = stale;
  EXPECT_THAT(attempt([&] { Must(loser->AddStep(behind, {1})); }), StartsWith("conflict"));
  EXPECT_THAT(attempt([&] { Must(loser->AddEpisode(Called("a"))); }), StartsWith("conflict"));
  EXPECT_THAT(attempt([&] { loser->UseCached("a", stale); }), StartsWith("conflict"));
  const auto read_then_use_stale = [&] {
    Must(loser->reader().Find("a"));
    loser->UseCached("a", stale);
  };
  EXPECT_THAT(attempt(read_then_use_stale), StartsWith("conflict"));
  EXPECT_THAT(Listed({}), ElementsAre("a"));
  EXPECT_EQ(attempt([&] { loser->UseCached("a", head); }), "ok");
  EXPECT_EQ(StepsOf(*Reader(), "a").at(0).stored_action, StoredAction(1));
}

TEST_P(SharedStore, AGroupThatLostARaceIsRedoneOnWhatTheStoreHolds) {
  const auto winner = Writer();
  const auto loser = Writer();
  Head head = Must(winner->AddEpisode(Called("a")));
  Must(winner->Commit());
  Head stale = head;
  Must(winner->AddStep(head, {1, StoredAction(1)}));
  Must(winner->Commit());

  loser->UseCached("a", stale);
  Must(loser->AddStep(stale, {1, StoredAction(2)}));
  EXPECT_THAT(Must(loser->TryCommit()).value().episode_ids, ElementsAre("a"));
  Head fresh = Must(loser->reader().Find("a")).value();
  Must(loser->AddStep(fresh, {2, StoredAction(2)}));
  Must(loser->Commit());
  const std::vector<StepRecord> steps = StepsOf(*Reader(), "a");
  ASSERT_EQ(steps.size(), 2);
  EXPECT_EQ(steps[0].stored_action, StoredAction(1));
}

TEST_P(SharedStore, AListingMissesNoEpisodeThatCommitsLate) {
  constexpr int kWriters = 3;
  constexpr int kEach = 150;
  std::atomic<int> running = kWriters;
  std::vector<std::jthread> threads;
  threads.reserve(kWriters);
  for (int i = 0; i < kWriters; ++i) {
    threads.emplace_back([&, i, writer = Writer()] {
      for (int n = 0; n < kEach; ++n) {
        EXPECT_TRUE(writer->AddEpisode(Called(fmt::format("{} {}", i, n))) && writer->Commit());
      }
      --running;
    });
  }
  // This one begins before most of theirs, and commits after all.
  const auto late = Writer();
  Must(late->AddEpisode(Called("late")));
  const auto reader = Reader();
  std::multiset<std::string> seen;
  std::int64_t after = 0;
  const auto follow = [&] {
    for (const Summary& summary : Must(reader->List({}, after, 1000))) {
      seen.insert(summary.episode_id);
      after = summary.head.episode;
    }
  };
  while (running > 0) follow();
  follow();
  Must(late->Commit());
  follow();
  EXPECT_EQ(seen.size(), kWriters * kEach + 1);
  EXPECT_EQ(seen.count("late"), 1);
}

TEST_P(SharedStore, RacingCreatorsAgreeOnOneStore) {
  location = TestPostgres::Get()->EmptyDatabase();
  std::vector<std::string> found(4);
  {
    std::vector<std::jthread> creators;
    creators.reserve(found.size());
    for (int i = 0; i < std::ssize(found); ++i) {
      creators.emplace_back([&, i] {
        const auto made = Store::OpenOrCreate(location, i + 1);
        found[i] =
            made ? fmt::format("{} {}", (*made)->id(), (*made)->shard_count()) : Outcome(made);
      });
    }
  }
  const auto made = Must(Store::Open(location));
  EXPECT_THAT(found, testing::Each(fmt::format("{} {}", made->id(), made->shard_count())));
}

TEST_P(SharedStore, NothingIsAddedToAStoreThatWasRestoredUnderItsWriter) {
  const auto writer = Must(store->OpenWriter(0, Durability::kFull));
  Head head = Must(writer->AddEpisode(Called("a")));
  Must(writer->Commit());
  Must(Must(postgres::Connection::Open(location))
           ->Script("ALTER TABLE store RENAME TO old; CREATE TABLE store AS TABLE old"));
  Must(writer->AddStep(head, {1}));
  EXPECT_THAT(Outcome(writer->Commit()), HasSubstr("has been restored"));
  EXPECT_THAT(Outcome(store->OpenWriter(0, Durability::kFull)), HasSubstr("no longer holds"));
  EXPECT_THAT(StepsOf(*Reader(), "a"), IsEmpty());
}

TEST_P(SharedStore, OnlyAWriterMigratesAndOlderWritersThenStop) {
  const auto old_writer = Writer();
  Head head = Must(old_writer->AddEpisode(Called("old")));
  Must(old_writer->Commit());
  const auto current = postgres::CurrentMigrations();
  std::vector<std::string_view> later(current.begin(), current.end());
  const auto upgraded = [&] { return Must(postgres::OpenDatabase(location, {}, later)); };

  later.emplace_back("CREATE TABLE extra (x integer); SELECT 1 / 0");
  EXPECT_THAT(Outcome(upgraded()->OpenWriter(0, Durability::kFull)), HasSubstr("division by zero"));
  later.back() = "CREATE TABLE extra (x integer); UPDATE episodes SET run = 'migrated'";
  EXPECT_THAT(Outcome(upgraded()->OpenReader(0)), HasSubstr("a worker of this version migrates"));
  EXPECT_EQ(Outcome(Store::Open(location)), "ok");

  Must(upgraded()->OpenWriter(0, Durability::kFull));
  EXPECT_EQ(Must(Must(upgraded()->OpenReader(0))->List({}, 0, 1)).at(0).run, "migrated");
  EXPECT_THAT(Outcome(Store::Open(location)), HasSubstr("written by a newer LayoutEnv"));
  Must(old_writer->AddStep(head, {1}));
  EXPECT_THAT(Outcome(old_writer->Commit()), HasSubstr("migrated by a newer LayoutEnv"));
}

}  // namespace
}  // namespace layoutenv::store
