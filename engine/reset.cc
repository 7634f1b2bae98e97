#include "engine/reset.h"

#include "common/core/hash.h"
#include "common/core/random.h"
#include "engine/faults.h"
#include "engine/starts.h"

namespace layoutenv {
namespace {

Result<Noise> ResolveNoise(const Conditions& conditions, double otherwise) {
  const Noise noise{conditions.noise.value_or(otherwise),
                    conditions.noise_kind.value_or(NoiseKind::kUniform)};
  LE_TRY(CheckRange("noise", noise.scale, 0, 1));
  return noise;
}

Result<Rules> ResolveRules(const Conditions& conditions, const Ruleset& otherwise) {
  Rules rules(conditions.rules ? *LE_TRY_IN("rules", FindRuleset(*conditions.rules)) : otherwise);
  if (!conditions.weights) return rules;
  for (const auto& [name, weight] : *conditions.weights) {
    const Metric metric = LE_TRY_IN("weights", ParseName<Metric>(name));
    if (!weight) continue;
    if (*weight < 0 || *weight > kMaxWeight) {
      return BadField("weights." + name, "{} must be a magnitude from 0 to {}; the signs are fixed",
                      *weight, kMaxWeight);
    }
    rules.weights[metric] = *weight;
  }
  return rules;
}

Result<> CheckOptions(const ResetOptions& options) {
  if (options.max_steps) LE_TRY(CheckRange("max_steps", *options.max_steps, 1, kMaxSteps));
  if (options.sample.has_value() + options.record.has_value() + options.record_index.has_value() >
      1) {
    return BadRequest("sample, record and record_index each name the layout; give only one");
  }
  if (options.record_index) LE_TRY(CheckRange("record_index", *options.record_index, 0, INT32_MAX));
  return {};
}

// Fails for what only a ruleset with a brief has, and for options that contradict each other.
Result<> CheckConditions(const ResetOptions& options, const Task& task, const Ruleset& ruleset) {
  const char* field = task.start != StartKind::kNoise ? "task" : nullptr;
  if (options.track) field = "track";
  if (options.show && !options.show->all()) field = "show";
  if (field != nullptr && !ruleset.has_brief()) {
    return BadField(field, "this needs the rules {}, not {}", StandardRuleset().name, ruleset.name);
  }
  if (task.start != StartKind::kNoise && options.noise > 0) {
    return BadField("noise", "the task {} has none", task.name);
  }
  const std::optional<Mode> mode = ConditionsOf(options.track).mode;
  if (mode && options.mode && mode != options.mode) {
    return BadField("mode", "the track {} is played in {} mode", Name(*options.track), Name(*mode));
  }
  return {};
}

// Returns the seed that draws the design and the start.
std::uint64_t DrawingSeed(const ResetOptions& options, const Task& task, const Episode& episode,
                          const ResetSources& sources, int attempt) {
  constexpr std::uint64_t kFirstAttemptStream = 0xA77E3700;
  std::uint64_t seed = episode.seed;
  if (!sources.secret.empty() && options.split == Split::kTest) {
    codec::Writer writer;
    const auto write = [&](const auto&... items) { (codec::Write(writer, items), ...); };
    write(sources.secret, episode.run, episode.agent, task.name, options.track, episode.mode,
          episode.rules.ruleset->name, seed);
    seed = StableHash(ContentHash(writer.bytes())) % kSeedLimit;
  }
  return attempt == 0 ? seed : Random(seed, kFirstAttemptStream + attempt).Below(kSeedLimit);
}

// Sets the start, the design, the noise, the source, and the usual step limit.
Result<> PlaceStart(const ResetOptions& options, const Task& task, const DesignSource& designs,
                    std::uint64_t seed, Episode& episode) {
  const Ruleset& ruleset = *episode.rules.ruleset;
  std::string_view name = options.dataset ? *options.dataset : std::string_view();
  if (name.empty() || name == kBuiltinDataset) name = ruleset.generator();
  const Split split = options.split.value_or(Split::kTrain);
  const DatasetLabel label = LE_TRY(designs.LabelOf(name));
  if (!options.sample) {
    episode.dataset = label.name;
    episode.setup.dataset_digest = label.digest;
  }
  const auto first_layout = [&]() -> Result<Design> {
    if (options.sample) return Design{LE_TRY_IN("sample", ToLayout(*options.sample)), 0.0};
    if (options.record) return designs.RecordById(name, options.record->text);
    if (options.record_index) return designs.RecordAt(name, *options.record_index);
    return designs.Draw(name, split, task, seed);
  };
  Design first = LE_TRY(first_layout());
  const bool has_noise = task.start == StartKind::kNoise;
  episode.noise = LE_TRY(ResolveNoise(options, has_noise ? first.noise.value_or(task.noise) : 0));
  episode.max_steps = has_noise ? first.max_steps.value_or(task.max_steps) : task.max_steps;
  if (!options.sample) episode.split = first.split;

  Start start;
  if (ruleset.has_brief()) {
    start.design = std::move(first.layout);
    start.start = task.start == StartKind::kPile ? PileUp(start.design, seed)
                                                 : Perturb(start.design, episode.noise, seed);
    KeepLocksAndGroups(start.design, start.start);
  } else {
    // A layout that was asked for, or that brings its own conditions, stays when noise is redrawn.
    const bool chosen = options.chooses_layout();
    const bool stays = chosen || first.noise || first.max_steps;
    const auto draw = [&](std::uint64_t own_seed) -> Result<Layout> {
      if (stays || own_seed == seed) return first.layout;
      return LE_TRY(designs.Draw(name, split, task, own_seed)).layout;
    };
    start = LE_TRY(DrawStart(draw, chosen ? kCustomTask : task, episode.noise, seed));
  }
  episode.setup.start = std::move(start.start);
  // A user's layout that is played as it is need not be finished, so it is not taken for a design.
  const bool is_users = options.sample || (label.digest && ruleset.has_brief());
  if (!is_users || episode.noise.scale > 0 || !has_noise) {
    episode.setup.design = start.design.Boxes();
  }
  return {};
}

Result<const Task*> TaskOf(const ResetOptions& options) {
  return LE_TRY_IN("task",
                   FindTask(options.task.value_or(options.chooses_layout() ? "custom" : "easy")));
}

// An episode before it has its media and its faults, with the seed that drew it.
struct Attempt {
  Episode episode;
  std::uint64_t seed = 0;
};

Result<Attempt> DrawAttempt(const ResetOptions& options, std::int64_t seed,
                            const ResetSources& sources, int number) {
  LE_TRY(CheckOptions(options));
  LE_TRY(CheckRange("seed", seed, 0, kSeedLimit - 1));
  const Task& task = *LE_TRY(TaskOf(options));
  const TrackConditions track = ConditionsOf(options.track);

  Attempt attempt;
  Episode& episode = attempt.episode;
  episode.run = options.run;
  episode.agent = options.agent;
  episode.rules = LE_TRY(ResolveRules(options, sources.default_ruleset));
  LE_TRY(CheckConditions(options, task, *episode.rules.ruleset));
  episode.rules.terminal_bonus = options.terminal_bonus.value_or(true);
  episode.mode = options.ChosenMode();
  episode.seed = seed;
  attempt.seed = DrawingSeed(options, task, episode, sources, number);
  LE_TRY(PlaceStart(options, task, sources.designs, attempt.seed, episode));
  episode.max_steps = track.max_steps.value_or(episode.max_steps);

  EpisodeSetup& setup = episode.setup;
  setup.track = options.track;
  setup.shown = options.show.value_or(task.shown & track.shown);
  const bool chooses_layout = options.chooses_layout();
  // Another subject makes another brief.
  const bool replaces_subject = episode.rules.ruleset->has_brief() && episode.mode == Mode::kVlm &&
                                (options.background || options.saliency);
  const bool custom = chooses_layout || replaces_subject || options.noise || options.weights ||
                      episode.noise.kind != NoiseKind::kUniform ||
                      options.max_steps > episode.max_steps ||
                      setup.shown != (task.shown & track.shown);
  const bool has_task_defaults = options.task || !custom;
  episode.task = custom ? kCustomTask.name : task.name;
  episode.threshold = has_task_defaults ? task.threshold : kCustomTask.threshold;
  if (!has_task_defaults && !chooses_layout) {
    episode.max_steps = track.max_steps.value_or(kCustomTask.max_steps);
  }
  episode.max_steps = options.max_steps.value_or(episode.max_steps);
  if (sources.guards_test_split && episode.split == Split::kTest &&
      episode.task == kCustomTask.name) {
    return Fail(
        ErrorCode::kForbidden,
        "split: this server runs with --no-oracles, which refuses custom episodes on the "
        "test split, as they can show a design; use a task's own conditions, or the split val");
  }

  setup.text_feedback = options.text_feedback.value_or(true);
  const PictureChoice usual{episode.mode == Mode::kVlm ? std::optional(track.picture)
                                                       : std::nullopt};
  setup.picture = {codec::Pack(options.image.value_or(usual).options)};
  return attempt;
}

// Fails unless some layout meets the rules that came with the episode's own.
Result<> CheckOwnRules(const Episode& episode, const Simulation& start,
                       const ResetSources& sources) {
  const std::size_t own = episode.setup.start.brief.size();
  if (own == 0 || !episode.rules.ruleset->has_brief()) return {};
  const std::vector<Box>& design = episode.setup.design;
  if (design.empty() || std::ranges::equal(design, start.boxes())) {
    return sources.check_brief != nullptr ? sources.check_brief(start.scene()) : Result<>();
  }
  for (const Defect& defect : start.scorer().Defects(design, SIZE_MAX)) {
    if (std::cmp_less(defect.rule, own)) {
      return BadField(fmt::format("brief[{}]", defect.rule),
                      "the layout is the design, so it must meet this rule. {}", defect.text);
    }
  }
  return {};
}

// Whether finishing gains the task's threshold. Occlusion does not count, so that both modes get
// the same starts.
bool HasEnoughToGain(const Simulation& start, const Task& task) {
  const Rules& rules = start.rules();
  const double occlusion =
      rules.weights[Metric::kOcclusion] * start.score().metrics[Metric::kOcclusion];
  return rules.ruleset->Threshold(task.threshold, start) - occlusion >= task.threshold;
}

MediaHash Keep(std::string bytes, MediaFiles& media) {
  return media.emplace(ContentHash(bytes), std::move(bytes)).first->first;
}

// Reads the episode's files into `media`, names them in its setup, and returns its saliency.
Result<MediaDecoder::Map> AttachMedia(const Conditions& conditions, const ResetSources& sources,
                                      Episode& episode, MediaFiles& media) {
  if (episode.mode != Mode::kVlm) return nullptr;
  MediaDecoder& decoder = sources.decoder;
  EpisodeSetup& setup = episode.setup;
  Layout& layout = setup.start;
  const auto read = [&](const std::string& path) {
    Result<std::string> file = sources.designs.ReadMedia(path);
    // To a client, `not_found` would mean a missing episode.
    if (!file && file.error().code == ErrorCode::kNotFound) {
      file.error().code = ErrorCode::kBadRequest;
    }
    return file;
  };
  const auto add_picture = [&](std::string bytes, bool estimated) -> Result<MediaHash> {
    MediaHash hash = Keep(std::move(bytes), media);
    std::size_t total = 0;
    for (const auto& [other, file] : media) total += file.size();
    if (total > kMaxEpisodeMediaBytes) {
      return Fail(ErrorCode::kTooLarge, "a layout's pictures may have {} bytes in all",
                  kMaxEpisodeMediaBytes);
    }
    LE_TRY(decoder.CheckPicture(hash, media[hash], estimated));
    return hash;
  };
  const auto add_file = [&](const std::string& path, bool estimated) -> Result<MediaHash> {
    return LE_TRY_ABOUT(Quote(path), add_picture(LE_TRY(read(path)), estimated));
  };
  const bool estimates = episode.rules.ruleset->estimates_saliency() && !conditions.saliency &&
                         layout.saliency_image_path.empty() &&
                         (conditions.background || layout.backdrop.empty());

  if (conditions.background) {
    setup.background = LE_TRY_IN("background", add_picture(conditions.background->data, estimates));
    layout.backdrop.clear();
  } else if (!layout.image_path.empty()) {
    setup.background = LE_TRY_IN("image_path", add_file(layout.image_path, estimates));
  }
  for (std::size_t i = 0; i < layout.elements.size(); ++i) {
    const std::string& path = layout.elements[i].layer_image_path;
    if (path.empty()) continue;
    setup.layers.resize(layout.elements.size());
    setup.layers[i] =
        LE_TRY_IN(fmt::format("elements[{}].layer_image_path", i), add_file(path, false));
  }

  std::string subject = "saliency";
  if (conditions.saliency) {
    setup.saliency_source = SaliencySource::kGiven;
    setup.saliency = Keep(conditions.saliency->data, media);
  } else if (!layout.saliency_image_path.empty()) {
    subject = "saliency_image_path: " + Quote(layout.saliency_image_path);
    setup.saliency_source = SaliencySource::kGiven;
    setup.saliency =
        Keep(LE_TRY_IN("saliency_image_path", read(layout.saliency_image_path)), media);
  } else if (!layout.backdrop.empty()) {
    setup.saliency_source = SaliencySource::kGenerated;
  } else if (!setup.background.empty() && estimates) {
    setup.saliency_source = SaliencySource::kEstimated;
    setup.saliency =
        Keep(LE_TRY(decoder.CheckPicture(setup.background, media[setup.background], true)), media);
  }
  return LE_TRY_ABOUT(subject, decoder.SaliencyOf(setup, [&] { return media[setup.saliency]; }));
}

// Returns an episode with the measured boxes in the design's place.
Result<Episode> MeasuredEpisode(const MeasureInput& options, const ResetSources& sources) {
  const Layout layout = LE_TRY_IN("sample", ToLayout(options.sample));
  Episode episode;
  Layout& start = episode.setup.start;
  start = options.start ? LE_TRY_IN("start", ToLayout(*options.start)) : layout;
  if (start.elements.size() != layout.elements.size()) {
    return BadField("start", "it has {} elements and the sample has {}; they must be the same ones",
                    start.elements.size(), layout.elements.size());
  }
  if (start.image_path.empty() && start.saliency_image_path.empty()) {
    start.image_path = layout.image_path;
    start.saliency_image_path = layout.saliency_image_path;
  }
  episode.setup.design = layout.Boxes();
  episode.rules = LE_TRY(ResolveRules(options, sources.default_ruleset));
  episode.noise = LE_TRY(ResolveNoise(options, 0));
  episode.mode = options.mode.value_or(Mode::kLlm);
  if (start.brief.empty()) start.brief = layout.brief;
  return episode;
}

}  // namespace

Result<NewEpisode> Reset(const ResetOptions& options, std::int64_t seed,
                         const ResetSources& sources) {
  constexpr int kMostAttempts = 32;
  const Task& task = *LE_TRY(TaskOf(options));
  for (int number = 0;; ++number) {
    auto [episode, drawing_seed] = LE_TRY(DrawAttempt(options, seed, sources, number));
    const Ruleset& ruleset = *episode.rules.ruleset;
    const bool is_last = number + 1 == kMostAttempts || options.chooses_layout();
    MediaFiles media;
    auto saliency = LE_TRY(AttachMedia(options, sources, episode, media));
    if (task.start == StartKind::kFaults) {
      Layout& layout = episode.setup.start;
      const Brief own_rules = std::exchange(layout.brief, {});
      const auto faulty =
          AddFaults(ruleset.SceneOf(layout, {}, saliency, episode.setup.design), drawing_seed);
      if (!faulty && !is_last) continue;
      if (!faulty) {
        return BadField("task",
                        "repair needs a design with three elements in line, or a label on "
                        "a plate, by which a fault can be told");
      }
      layout = *faulty;
      layout.brief.insert(layout.brief.begin(), own_rules.begin(), own_rules.end());
      LE_TRY(CheckBrief(layout.brief, layout.elements.size()));
    }
    Simulation start = episode.Begin(std::move(saliency));
    LE_TRY(CheckOwnRules(episode, start, sources));
    const bool has_own_conditions = options.noise || options.weights ||
                                    (task.start == StartKind::kNoise && episode.noise.scale == 0);
    if (ruleset.has_brief() && !is_last && !has_own_conditions && !HasEnoughToGain(start, task))
      continue;
    episode.initial_quality = start.initial_quality();
    episode.threshold = ruleset.Threshold(episode.threshold, start);
    return NewEpisode{std::move(episode), std::move(start), std::move(media)};
  }
}

Result<MeasuredScore> Measure(const MeasureInput& options, const ResetSources& sources) {
  Episode episode = LE_TRY(MeasuredEpisode(options, sources));
  MediaFiles media;
  auto saliency = LE_TRY(AttachMedia(options, sources, episode, media));
  const Ruleset& ruleset = *episode.rules.ruleset;
  const Scene scene = ruleset.SceneOf(std::move(episode.setup.start), episode.noise,
                                      std::move(saliency), {}, episode.setup.saliency_source);
  const Score score =
      ruleset.MakeScorer(scene, episode.rules.weights)->Evaluate(episode.setup.design);
  const double reward = ruleset.LayoutReward(scene.start.With(episode.setup.design), score.quality);
  return MeasuredScore{score.metrics, score.quality, reward, episode.setup.saliency_source};
}

}  // namespace layoutenv
