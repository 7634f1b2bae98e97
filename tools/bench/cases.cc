#include "tools/bench/cases.h"

namespace layoutenv::bench {
namespace {

using enum Bound;
using enum Case::Needs;
using StoreSize = Testbed::StoreSize;
using Measure = std::function<Result<Figures>(Testbed&)>;

constexpr int kPictureEpisodes = 16;

Measure Timed(const std::function<Kernel()>& make) {
  return [make](const Testbed& bed) { return bed.Time(make()); };
}

Measure Single(const Players& players, const Players& others = {}) {
  return [=](Testbed& bed) { return bed.Steps(players, others); };
}

Players Viewers(PictureFormat format, int size) {
  return {kPictureEpisodes, PictureOptions{format, size}};
}

void AddKernels(std::vector<Case>& cases, const Ruleset& rules, double least_rate) {
  const auto name = [&](std::string_view kind, Mode mode = Mode::kLlm) {
    return fmt::format("{}-{}{}", kind, rules.alias, mode == Mode::kVlm ? "-vlm" : "");
  };
  const auto steps = [&](Mode mode) {
    return Timed([&, mode] { return StepKernel(rules, mode); });
  };
  cases.push_back(
      {name("kernel"), "steps on one core", steps(Mode::kLlm), {{kRate, kAtLeast, least_rate}}});
  cases.push_back({name("kernel", Mode::kVlm),
                   "the same with occlusion",
                   steps(Mode::kVlm),
                   {{kRate, kAtLeast, least_rate / 2}},
                   kNothing,
                   name("kernel")});

  const auto actions = [&](ScoringMethod method) {
    return Timed([&, method] { return LookaheadKernel(rules, method); });
  };
  cases.push_back({name("scratch"), "10 elements, each action from scratch",
                   actions(ScoringMethod::kFromScratch)});
  cases.push_back({name("lookahead"),
                   "10 elements, all actions at once",
                   actions(ScoringMethod::kLookahead),
                   {{kRate, kAtLeast, 3, {name("scratch")}}}});

  for (const Mode mode : {Mode::kLlm, Mode::kVlm}) {
    const auto replies = [&](int elements) {
      return Timed([&, mode, elements] { return ReplyKernel(rules, mode, elements); });
    };
    cases.push_back({name("25", mode), "25 elements, step and reply", replies(25)});
    cases.push_back({name("250", mode),
                     "250 elements, step and reply",
                     replies(250),
                     {{kCpu, kAtMost, 30, {name("25", mode)}}}});
  }
}

std::vector<Case> FleetCases() {
  const std::vector<Target> when_idle = {
      {kIdleCpu, kAtMost, 1}, {kMemory, kAtMost, 100}, {kReady, kAtMost, 1}};
  return {
      {"relay-1", "bare relay, 1 in flight", [](Testbed& bed) { return bed.Relay(1); }},
      {"sqlite-1", "bare SQLite, 1 row a commit", [](Testbed& bed) { return bed.Appends(1); }},
      {"single-1",
       "single steps, 1 in flight",
       Single({1}),
       {{kP50, kAtMost, 1.3, {"relay-1", "sqlite-1"}}}},
      {"relay-256", "bare relay, 256 in flight", [](Testbed& bed) { return bed.Relay(256); }},
      {"sqlite-256", "bare SQLite, 256 rows a commit",
       [](Testbed& bed) { return bed.Appends(256); }},
      {"single-256",
       "single steps, 256 in flight",
       Single({256}),
       {{kRate, kAtLeast, 0.5, {"relay-256"}}}},
      {"packed-1",
       "packed steps, 1 × 256 in flight",
       [](Testbed& bed) { return bed.Packed(1); },
       {},
       kNothing,
       "sqlite-256"},
      {"packed-8",
       "packed steps, 8 × 256 in flight",
       [](Testbed& bed) { return bed.Packed(8); },
       {{kRate, kAtLeast, 1.7, {"relay-256"}}}},
      {"postgres",
       "the same on PostgreSQL",
       [](Testbed& bed) { return bed.PackedOnPostgres(); },
       {},
       kPostgres,
       "packed-8"},
      {"png-224",
       "steps with a 224-pixel PNG",
       Single(Viewers(PictureFormat::kPng, 224)),
       {{kRate, kAtLeast, 800}}},
      {"png-512",
       "steps with a 512-pixel PNG",
       Single(Viewers(PictureFormat::kPng, 512)),
       {{kRate, kAtLeast, 200}}},
      {"jpeg-512",
       "steps with a 512-pixel JPEG",
       Single(Viewers(PictureFormat::kJpeg, 512)),
       {{kRate, kAtLeast, 400}}},
      {"beside-pictures",
       "16 single steps beside png-512",
       Single({16}, Viewers(PictureFormat::kPng, 512)),
       {{kP99, kAtMost, 20'000}}},
      {"disk",
       "the store's growth",
       [](Testbed& bed) { return bed.Disk(); },
       {{kBytesPerStep, kAtMost, 120}, {kBytesPerEpisode, kAtMost, 1000}},
       kOneRound},
      {"idle", "no load, a new store", [](Testbed& bed) { return bed.Idle(StoreSize::kEmpty); },
       when_idle},
      {"live-few",
       "packed, 1,024 live episodes",
       [](Testbed& bed) { return bed.PackedAmong(1024); },
       {},
       kMinutes},
      {"live-many",
       "packed, --live-episodes",
       [](Testbed& bed) { return bed.PackedAmong(bed.settings().live_episodes); },
       {{kRate, kAtLeast, 0.7, {"live-few"}}},
       kMinutes},
      {"full-cache",
       "memory once the cache is full",
       [](Testbed& bed) { return bed.FullCache(); },
       {{kMemory, kAtMost, 1.05, {"full-cache"}, kMemoryWhenFull}},
       kMinutes},
      {"idle-big", "no load, --stored-steps",
       [](Testbed& bed) { return bed.Idle(StoreSize::kBig); }, when_idle, kMinutes},
      {"store-new",
       "packed, a new store",
       [](Testbed& bed) { return bed.PackedOn(StoreSize::kEmpty); },
       {},
       kMinutes},
      {"store-big",
       "packed, --stored-steps",
       [](Testbed& bed) { return bed.PackedOn(StoreSize::kBig); },
       {{kRate, kAtLeast, 0.7, {"store-new"}}},
       kMinutes},
  };
}

}  // namespace

std::span<const Case> Cases() {
  static const std::vector<Case> all = [] {
    std::vector<Case> cases = {{"reset-standard-v1", "resets on one core",
                                Timed([] { return ResetKernel(StandardV1Ruleset(), Mode::kLlm); })},
                               {"reset",
                                "the same under the default rules",
                                Timed([] { return ResetKernel(StandardRuleset(), Mode::kLlm); }),
                                {{kCpu, kAtMost, 3, {"reset-standard-v1"}}}}};
    AddKernels(cases, ClassicRuleset(), 1e6);
    AddKernels(cases, StandardV1Ruleset(), 5e5);
    AddKernels(cases, StandardRuleset(), 5e5);
    for (Case& next : FleetCases()) cases.push_back(std::move(next));
    return cases;
  }();
  return all;
}

}  // namespace layoutenv::bench
