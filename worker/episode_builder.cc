#include "worker/episode_builder.h"

#include "common/core/hash.h"
#include "common/core/random.h"
#include "dataset/generator/generator.h"
#include "dataset/starts.h"

namespace layoutenv::worker {
namespace {

Result<Noise> ResolveNoise(const wire::Conditions& conditions, double otherwise) {
  const Noise noise{conditions.noise.value_or(otherwise),
                    conditions.noise_kind.value_or(NoiseKind::kUniform)};
  LE_TRY(wire::CheckRange("noise", noise.scale, 0, 1));
  return noise;
}

Result<> CheckOptions(const wire::ResetOptions& options) {
  if (options.max_steps)
    LE_TRY(wire::CheckRange("max_steps", *options.max_steps, 1, wire::kMaxSteps));
  if (options.run && !options.run->empty()) LE_TRY_IN("run", transport::CheckName(*options.run));
  if (options.agent && !options.agent->empty()) {
    LE_TRY_IN("agent", transport::CheckName(*options.agent));
  }
  if (options.sample.has_value() + options.record.has_value() + options.record_index.has_value() >
      1) {
    return BadRequest("sample, record and record_index each name the layout; give only one");
  }
  if (options.record_index)
    LE_TRY(wire::CheckRange("record_index", *options.record_index, 0, INT32_MAX));
  return {};
}

// Reports a missing file as a bad request, since `not_found` would mean a missing episode.
Result<std::string> AsRequestError(Result<std::string> file) {
  if (!file && file.error().code == ErrorCode::kNotFound)
    file.error().code = ErrorCode::kBadRequest;
  return file;
}

store::MediaHash Keep(std::string bytes, MediaFiles& media) {
  return media.emplace(ContentHash(bytes), std::move(bytes)).first->first;
}

std::string PathKey(const std::string& path) { return "path " + path; }

bool ChoosesLayout(const wire::ResetOptions& options) {
  return options.sample || options.record || options.record_index;
}

Result<const Task*> TaskOf(const wire::ResetOptions& options) {
  return FindTask(options.task.value_or(ChoosesLayout(options) ? "custom" : "easy"));
}

// Whether the saliency is to be estimated from the background, if there is one.
bool NeedsEstimate(const wire::Conditions& conditions, const Ruleset& ruleset,
                   const Layout& layout) {
  return ruleset.estimates_saliency && !conditions.saliency && layout.saliency_image_path.empty() &&
         (conditions.background || layout.backdrop.empty());
}

// The start of a measured layout, with the media that the measurement uses.
Result<Layout> MeasuredStart(const wire::MeasureRequest& request, const Layout& layout) {
  Layout start = request.start ? LE_TRY_IN("start", ToLayout(*request.start)) : layout;
  if (start.elements.size() != layout.elements.size()) {
    return BadField("start", "it has {} elements and the sample has {}; they must be the same ones",
                    start.elements.size(), layout.elements.size());
  }
  if (start.image_path.empty() && start.saliency_image_path.empty()) {
    start.image_path = layout.image_path;
    start.saliency_image_path = layout.saliency_image_path;
  }
  return start;
}

}  // namespace

EpisodeBuilder::EpisodeBuilder(Catalog catalog, const Ruleset& default_rules,
                               SaliencyCache& saliency, CacheBudget& budget)
    : catalog_(std::move(catalog)), default_rules_(default_rules), saliency_(saliency) {
  budget.Track(CacheBudget::Cache::kCheckedPictures, pictures_);
}

std::shared_ptr<PictureChecks> EpisodeBuilder::Plan(
    const wire::ResetOptions& options, std::span<const std::optional<std::int64_t>> seeds) {
  if (options.mode != Mode::kVlm || seeds.empty()) return nullptr;
  const auto dataset = catalog_.Find(options.dataset.value_or(""));
  const Result<const Task*> task = TaskOf(options);
  if (!dataset || !task || !CheckOptions(options)) return nullptr;
  const bool is_generated = !options.sample && (*dataset)->name == kBuiltinDataset;
  if (is_generated && !options.background) return nullptr;

  auto checks = std::make_shared<PictureChecks>(PictureChecks{catalog_});
  const bool has_same_pictures = is_generated || ChoosesLayout(options);
  for (const auto& seed : has_same_pictures ? seeds.first(1) : seeds) {
    store::Episode episode;
    episode.seed = seed ? *seed : checks->drawn_seeds.emplace_back(DrawSeed());
    if (PlaceStart(options, **task, episode)) PlanPictures(options, episode.setup.start, *checks);
  }
  return checks;
}

std::shared_ptr<PictureChecks> EpisodeBuilder::Plan(const wire::MeasureRequest& request) {
  if (request.mode != Mode::kVlm) return nullptr;
  const Result<Layout> layout = ToLayout(request.sample);
  const Result<Layout> start = layout ? MeasuredStart(request, *layout) : layout;
  if (!start) return nullptr;
  auto checks = std::make_shared<PictureChecks>(PictureChecks{catalog_});
  PlanPictures(request, *start, *checks);
  return checks;
}

void EpisodeBuilder::PlanPictures(const wire::Conditions& conditions, const Layout& layout,
                                  PictureChecks& checks) {
  const Result<Rules> rules = ResolveRules(conditions);
  if (!rules) return;
  const auto plan_file = [&](const std::string& path, bool needs_estimate) {
    if (path.empty()) return;
    const std::string* hash = pictures_.Find(PathKey(path));
    if (hash == nullptr || !IsChecked(*hash, needs_estimate)) {
      checks.waiting[path].needs_estimate |= needs_estimate;
    }
  };
  const bool estimates = NeedsEstimate(conditions, *rules->ruleset, layout);
  if (!conditions.background) {
    plan_file(layout.image_path, estimates);
  } else if (const auto planned = checks.waiting.find(""); planned != checks.waiting.end()) {
    planned->second.needs_estimate |= estimates;
  } else if (!IsChecked(ContentHash(conditions.background->data), estimates)) {
    checks.waiting[""] = {conditions.background->data, estimates};
  }
  for (const Element& element : layout.elements) plan_file(element.layer_image_path, false);
}

bool EpisodeBuilder::IsChecked(const store::MediaHash& hash, bool estimates) {
  const std::string* known = pictures_.Find(hash);
  return known != nullptr && (!estimates || !known->empty());
}

Result<PreparedEpisode> EpisodeBuilder::Prepare(const wire::ResetOptions& options,
                                                std::optional<std::int64_t> seed) {
  LE_TRY(CheckOptions(options));
  if (seed) LE_TRY(wire::CheckRange("seed", *seed, 0, kSeedLimit - 1));
  const bool chooses_layout = ChoosesLayout(options);
  const Task& task = *LE_TRY_IN("task", TaskOf(options));
  if (!seed && checks_ && !checks_->drawn_seeds.empty()) {
    seed = checks_->drawn_seeds.front();
    checks_->drawn_seeds.pop_front();
  }

  store::Episode episode;
  episode.run = options.run;
  episode.agent = options.agent;
  episode.rules = LE_TRY(ResolveRules(options));
  episode.rules.terminal_bonus = options.terminal_bonus.value_or(true);
  episode.mode = options.mode.value_or(Mode::kLlm);
  episode.seed = seed ? *seed : DrawSeed();
  LE_TRY(PlaceStart(options, task, episode));

  const bool custom = chooses_layout || options.noise || options.weights ||
                      episode.noise.kind != NoiseKind::kUniform ||
                      options.max_steps > episode.max_steps;
  const bool has_task_defaults = options.task || !custom;
  episode.task = custom ? kCustomTask.name : task.name;
  episode.threshold = has_task_defaults ? task.threshold : kCustomTask.threshold;
  if (!has_task_defaults && !chooses_layout) episode.max_steps = kCustomTask.max_steps;
  episode.max_steps = options.max_steps.value_or(episode.max_steps);

  store::Setup& setup = episode.setup;
  setup.text_feedback = options.text_feedback.value_or(true);
  const wire::PictureChoice usual{episode.mode == Mode::kVlm ? std::optional(PictureOptions())
                                                             : std::nullopt};
  setup.picture = {codec::Pack(options.image.value_or(usual).options)};

  MediaFiles media;
  auto saliency = LE_TRY(AttachMedia(options, *episode.rules.ruleset, setup, media));
  Simulation start(episode.rules, {setup.start, episode.noise, std::move(saliency)},
                   episode.max_steps);
  episode.initial_quality = start.initial_quality();
  return PreparedEpisode{std::move(episode), std::move(start), std::move(media)};
}

Result<wire::MeasureReply> EpisodeBuilder::Measure(const wire::MeasureRequest& request) {
  const Layout layout = LE_TRY_IN("sample", ToLayout(request.sample));
  store::Setup setup{LE_TRY(MeasuredStart(request, layout))};
  const Rules rules = LE_TRY(ResolveRules(request));
  const Noise noise = LE_TRY(ResolveNoise(request, 0));
  MediaFiles media;
  auto saliency = LE_TRY(AttachMedia(request, *rules.ruleset, setup, media));
  const Simulation simulation(rules, {std::move(setup.start), noise, std::move(saliency)}, 1);
  const Score score = simulation.scorer().Evaluate(layout.Boxes());
  return wire::MeasureReply{score.metrics, score.quality, setup.saliency_source};
}

Result<Rules> EpisodeBuilder::ResolveRules(const wire::Conditions& conditions) const {
  Rules rules(conditions.rules ? *LE_TRY_IN("rules", FindRuleset(*conditions.rules))
                               : default_rules_);
  if (!conditions.weights) return rules;
  for (const auto& [name, weight] : *conditions.weights) {
    const Metric metric = LE_TRY_IN("weights", ParseName<Metric>(name));
    if (!weight) continue;
    if (*weight < 0 || *weight > wire::kMaxWeight) {
      return BadField("weights." + name, "{} must be a magnitude from 0 to {}; the signs are fixed",
                      *weight, wire::kMaxWeight);
    }
    rules.weights[metric] = *weight;
  }
  return rules;
}

// Sets the start, the design, the noise, the source, and the usual step limit.
Result<> EpisodeBuilder::PlaceStart(const wire::ResetOptions& options, const Task& task,
                                    store::Episode& episode) {
  const std::string name = options.dataset.value_or("");
  const Split split = options.split.value_or(Split::kTrain);
  const std::string& found = LE_TRY(catalog_.Find(name))->name;
  if (!options.sample) episode.dataset = found == kBuiltinDataset ? kGeneratorVersion : found;
  if (!options.sample) episode.setup.dataset_digest = LE_TRY(catalog_.Find(name))->digest;
  const auto first_layout = [&]() -> Result<Drawn> {
    if (options.sample) return Drawn{LE_TRY_IN("sample", ToLayout(*options.sample)), 0.0};
    if (options.record) return catalog_.RecordById(name, options.record->text);
    if (options.record_index) return catalog_.RecordAt(name, *options.record_index);
    return catalog_.Draw(name, split, task, episode.seed);
  };
  Drawn first = LE_TRY(first_layout());
  episode.noise = LE_TRY(ResolveNoise(options, first.noise.value_or(task.noise)));
  episode.max_steps = first.max_steps.value_or(task.max_steps);

  // A layout that was asked for, or that brings its own conditions, stays when noise is redrawn.
  const bool chosen = ChoosesLayout(options);
  const bool stays = chosen || first.noise || first.max_steps;
  const auto draw = [&](std::uint64_t seed) -> Result<Layout> {
    if (stays || seed == episode.seed) return first.layout;
    return LE_TRY(catalog_.Draw(name, split, task, seed)).layout;
  };
  Start start = LE_TRY(DrawStart(draw, chosen ? kCustomTask : task, episode.noise, episode.seed));
  episode.setup.start = std::move(start.start);
  if (!options.sample) episode.split = first.split;
  if (!options.sample || episode.noise.scale > 0) episode.setup.design = start.design.Boxes();
  return {};
}

Result<SaliencyCache::Map> EpisodeBuilder::AttachMedia(const wire::Conditions& conditions,
                                                       const Ruleset& ruleset, store::Setup& setup,
                                                       MediaFiles& media) {
  if (conditions.mode != Mode::kVlm) return nullptr;
  Layout& layout = setup.start;
  const auto read = [&](const std::string& path) {
    return AsRequestError(catalog_.ReadMedia(path));
  };
  const auto add_picture = [&](const std::string& path,
                               bool estimated) -> Result<store::MediaHash> {
    return LE_TRY_ABOUT(Quote(path), AddPicture(path, LE_TRY(read(path)), estimated, media));
  };
  const bool estimates = NeedsEstimate(conditions, ruleset, layout);

  if (conditions.background) {
    setup.background =
        LE_TRY_IN("background", AddPicture("", conditions.background->data, estimates, media));
    layout.backdrop.clear();
  } else if (!layout.image_path.empty()) {
    setup.background = LE_TRY_IN("image_path", add_picture(layout.image_path, estimates));
  }
  for (std::size_t i = 0; i < layout.elements.size(); ++i) {
    const std::string& path = layout.elements[i].layer_image_path;
    if (path.empty()) continue;
    setup.layers.resize(layout.elements.size());
    setup.layers[i] =
        LE_TRY_IN(fmt::format("elements[{}].layer_image_path", i), add_picture(path, false));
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
    setup.saliency = Keep(LE_TRY(Check(setup.background, media[setup.background], true)), media);
  }
  return LE_TRY_ABOUT(subject, saliency_.Of(setup, [&] { return media[setup.saliency]; }));
}

Result<store::MediaHash> EpisodeBuilder::AddPicture(const std::string& path, std::string bytes,
                                                    bool estimates, MediaFiles& media) {
  store::MediaHash hash = Keep(std::move(bytes), media);
  std::size_t total = 0;
  for (const auto& [other, file] : media) total += file.size();
  if (total > kMaxEpisodeMediaBytes) {
    return Fail(ErrorCode::kTooLarge, "a layout's pictures may have {} bytes in all",
                kMaxEpisodeMediaBytes);
  }
  LE_TRY(Check(hash, media[hash], estimates));
  if (!path.empty()) pictures_.Put(PathKey(path), hash, hash.size());
  return hash;
}

// As CheckPicture.
Result<std::string> EpisodeBuilder::Check(const store::MediaHash& hash, std::string_view bytes,
                                          bool estimates) {
  if (IsChecked(hash, estimates)) return *pictures_.Find(hash);
  const Result<std::string>* planned = checks_ ? checks_->Find(hash, estimates) : nullptr;
  const std::string estimate =
      LE_TRY(planned != nullptr ? *planned : CheckPicture(bytes, estimates));
  return pictures_.Put(hash, estimate, estimate.size());
}

}  // namespace layoutenv::worker
