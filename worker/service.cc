#include "worker/service.h"

#include <unistd.h>

#include "analysis/origin.h"
#include "common/transport/limits.h"
#include "common/wire/arrays.h"
#include "dataset/media_folders.h"
#include "dataset/saliency/npy.h"
#include "worker/packed.h"
#include "worker/resets.h"
#include "worker/standings.h"

namespace layoutenv::worker {
namespace {

using transport::Op;

transport::Hello MakeHello(const store::Store& store, const Catalog& catalog,
                           const Settings& settings) {
  wire::Offer offer;
  offer.rules.assign(AllRulesetNames().begin(), AllRulesetNames().end());
  for (const Ruleset& ruleset : Rulesets()) {
    offer.rulesets.emplace(ruleset.name, DescribeRuleset(ruleset));
  }
  offer.default_rules = settings.default_rules->name;
  for (const Task& task : kTasks) {
    offer.tasks[std::string(task.name)] = {task.min_elements, task.max_elements, task.noise,
                                           task.max_steps,    task.threshold,    task.shown};
  }
  for (const DatasetInfo& dataset : catalog.datasets()) {
    offer.datasets[dataset.name] = {codec::Pack(dataset)};
  }
  offer.generator = settings.default_rules->generator();
  offer.oracles = settings.oracles;
  const std::map<std::string, std::size_t> limits = {
      {"elements", kMaxElements},
      {"type_bytes", kMaxTypeBytes},
      {"text_bytes", kMaxTextBytes},
      {"note_bytes", wire::kMaxNoteBytes},
      {"note_nesting", wire::kMaxNoteDepth},
      {"episode_note_bytes", kMaxEpisodeNoteBytes},
      {"action_name_bytes", wire::kMaxActionNameBytes},
      {"action_field_bytes", wire::kMaxOwnFieldBytes},
      {"edits", kMaxEdits},
      {"brief_ids", kMaxBriefIds},
      {"shown_text_bytes", kMaxShownTextBytes},
      {"max_steps", kMaxSteps},
      {"picture_size", kMaxPictureSize},
      {"packed_cells", wire::kMaxPackedCells},
      {"packed_reset_bytes", kMaxPackedResetBytes},
      {"page_size", wire::kMaxPageSize},
      {"file_bytes", kMaxMediaBytes},
      {"file_side", kMaxDecodedSide},
      {"file_pixels", kMaxDecodedPixels},
      {"saliency_pixels", saliency::kMaxMapPixels},
      {"episode_file_bytes", kMaxEpisodeMediaBytes},
  };
  return {store.id(),           store.shard_count(),   getpid(),
          {codec::Pack(offer)}, {codec::Pack(limits)}, transport::HostName()};
}

constexpr bool IsOracle(Op op) {
  return op == Op::kLookahead || op == Op::kSnapshot || op == Op::kMeasure || op == Op::kFork;
}

Result<store::Filter> ToFilter(const wire::EpisodesRequest& r) {
  store::Filter filter{r.run, r.agent, r.task, {}, r.done, r.success, r.since, r.until};
  filter.newest_first = r.order == wire::Order::kNewest;
  if (r.task) LE_TRY_IN("task", FindTask(*r.task));
  if (r.rules) filter.rules = LE_TRY_IN("rules", FindRuleset(*r.rules))->name;
  return filter;
}

// A listing does not compare checksums, and one label that is not UTF-8 would make its whole page
// unreadable to a client.
EpisodeSummary InUtf8(EpisodeSummary e) {
  const auto mend = [](std::string& text) {
    if (!IsUtf8(text)) text = Printable(text);
  };
  for (std::string* label : {&e.episode_id, &e.task, &e.rules}) mend(*label);
  for (auto* label : {&e.run, &e.agent, &e.dataset, &e.parent}) {
    if (*label) mend(**label);
  }
  return e;
}

// The older rulesets keep the draws of their suite.
std::optional<std::string> TestSecret(const store::Store& store, const Settings& settings) {
  if (settings.oracles) return std::nullopt;
  return settings.default_rules->has_brief() ? store.id() : "";
}

// A step's reply has hundreds of small values, so it pays to write them without calls.
[[gnu::flatten]] void WriteStepReply(codec::Writer& replies, const transport::RequestId& id,
                                     const wire::StepReply& reply) {
  transport::WriteReply(replies, id, reply);
}

}  // namespace

Service::Service(const store::Store& store, const Catalog& catalog, const Settings& settings)
    : settings_(settings),
      hello_(MakeHello(store, catalog, settings)),
      builder_(catalog, *settings.default_rules, TestSecret(store, settings), saliency_, budget_),
      episodes_(store, settings.durability, budget_, saliency_) {}

Service::Handled Service::Handle(const transport::Record& request, codec::Writer& replies,
                                 const Pausing& pausing) {
  episodes_.meter().BeginRequest();
  Handled handled;
  Call call{request.shard, request.name, handled, replies, pausing};
  const Result<> answered = [&]() -> Result<> {
    const codec::Value value = LE_TRY(parser_.Parse(request.payload));
    handled.id = transport::EchoedId(value);
    if (const codec::Value* id = codec::Find(value, "episode_id")) {
      handled.episode_id = codec::Text(*id);
    }
    if (handled.episode_id.empty()) handled.episode_id = call.drawn_id;
    return Dispatch(value, call);
  }();
  // Even a request that only reads may have built a map's table, and a group holds many.
  budget_.Enforce();
  if (!answered) replies.Raw(transport::ErrorReply(handled.id, answered.error()));
  return handled;
}

Result<> Service::Dispatch(const codec::Value& request, Call& call) {
  const Op op = LE_TRY(transport::ReadOp(request));
  if (IsOracle(op) && !settings_.oracles) {
    return Fail(ErrorCode::kForbidden, "op: this server runs with --no-oracles, which refuses {}",
                Name(op));
  }
  LE_TRY(episodes_.CheckOpen(call.shard));
  switch (op) {
    case Op::kStep:
      return Run<wire::StepRequest>(request, call);
    case Op::kPacked:
      return Run<wire::PackedRequest>(request, call);
    case Op::kReset:
      return Run<wire::ResetRequest>(request, call);
    case Op::kState:
      return Run<wire::StateRequest>(request, call);
    case Op::kFork:
      return Run<wire::ForkRequest>(request, call);
    case Op::kLookahead:
      return Run<wire::LookaheadRequest>(request, call);
    case Op::kSnapshot:
      return Run<wire::SnapshotRequest>(request, call);
    case Op::kMeasure:
      return Run<wire::MeasureRequest>(request, call);
    case Op::kGrade:
      return Run<wire::GradeRequest>(request, call);
    case Op::kTrajectory:
      return Run<wire::TrajectoryRequest>(request, call);
    case Op::kEpisodes:
      return Run<wire::EpisodesRequest>(request, call);
    case Op::kStandings:
      return Run<wire::StandingsRequest>(request, call);
    case Op::kInfo:
    case Op::kStatus:
    case Op::kBatch:
      break;
  }
  return Fail(ErrorCode::kInternal, "{} is the broker's to answer", Name(op));
}

template <class Request>
Result<> Service::Run(const codec::Value& value, Call& call) {
  const Request request = LE_TRY(transport::ReadRequest<Request>(value));
  const auto reply = LE_TRY(Answer(request, call));
  if (call.handled.is_paused) return {};
  if constexpr (std::is_same_v<Request, wire::StepRequest>) {
    WriteStepReply(call.replies, call.handled.id, *reply);
  } else if constexpr (requires { *reply; }) {
    call.handled.is_paused = !reply;
    if (reply) transport::WriteReply(call.replies, call.handled.id, *reply);
  } else {
    transport::WriteReply(call.replies, call.handled.id, reply);
  }
  return {};
}

Result<const wire::StepReply*> Service::Answer(const wire::StepRequest& request, Call& call) {
  std::optional<std::string> note;
  if (request.note) note = LE_TRY_IN("note", wire::NoteToJson(*request.note));
  const auto view = LE_TRY(episodes_.Step(call.shard, request.episode_id, request.step,
                                          request.action.action, std::move(note)));
  static_cast<wire::StepOutcome&>(step_reply_) =
      wire::StepOutcome::Of(view->reward, view->raw_reward, view->simulation.ending());
  LE_TRY(Show(*view, view->picture, step_reply_.observation, call));
  return &step_reply_;
}

Result<std::optional<wire::PackedReply>> Service::Answer(const wire::PackedRequest& request,
                                                         Call& call) {
  constexpr std::size_t kFewCells = 4096;  // Their reply has about a megabyte.
  const bool may_pause =
      request.episode_ids.size() * request.max_elements <= kFewCells || MayHoldMemory(call);
  return RunPacked(request, call.shard, episodes_, builder_,
                   {may_pause ? call.pausing.progress : nullptr, call.pausing.is_overdue});
}

Result<std::optional<wire::ResetReply>> Service::Answer(const wire::ResetRequest& request,
                                                        Call& call) {
  const std::string id = request.episode_id.value_or(std::string(call.drawn_id));
  LE_TRY_IN("episode_id", transport::CheckName(id));
  const auto started = Resets(request, {{0, &id, request.seed}}, call.shard, episodes_, builder_,
                              call.pausing.progress)
                           .RunNext();
  if (!started) return std::nullopt;
  return started->and_then([&](const auto& episode) { return ResetReplyFor(episode, call); });
}

Result<wire::ResetReply> Service::Answer(const wire::ForkRequest& request, Call& call) {
  const std::string id = request.new_episode_id.value_or(std::string(call.drawn_id));
  LE_TRY_IN("new_episode_id", transport::CheckName(id));
  return ResetReplyFor(LE_TRY(episodes_.Fork(call.shard, id, request)), call);
}

Result<wire::StateReply> Service::Answer(const wire::StateRequest& request, Call& call) {
  auto view = LE_TRY(episodes_.At(call.shard, request.episode_id, request.step));
  if (!view->simulation.shown().all() &&
      LE_TRY(episodes_.At(call.shard, request.episode_id))->simulation.done()) {
    const auto revealed = std::make_shared<View>(*view);
    revealed->simulation.Reveal();
    view = revealed;
  }
  wire::StateReply reply{view->simulation.done()};
  LE_TRY(
      Show(*view, request.image ? request.image->options : view->picture, reply.observation, call));
  return reply;
}

// Returns the episode as it stands, for an oracle.
Result<std::shared_ptr<const View>> Service::UnhiddenView(std::string_view id, int shard) {
  auto view = LE_TRY(episodes_.At(shard, id));
  if (!view->simulation.shown().all()) {
    return Fail(ErrorCode::kForbidden, "op: it would tell what episode {} hides until its end",
                Quote(id));
  }
  saliency_.RestoreTable(view->simulation.scene().saliency.get());
  return view;
}

Result<wire::LookaheadReply> Service::Answer(const wire::LookaheadRequest& request, Call& call) {
  const auto view = LE_TRY(UnhiddenView(request.episode_id, call.shard));
  return wire::LookaheadReply{view->simulation.Lookahead()};
}

Result<wire::Snapshot> Service::Answer(const wire::SnapshotRequest& request, Call& call) {
  const auto view = LE_TRY(UnhiddenView(request.episode_id, call.shard));
  return wire::Snapshot::Of(view->simulation);
}

Result<std::optional<wire::MeasureReply>> Service::Answer(const wire::MeasureRequest& request,
                                                          Call& call) {
  Progress* const progress = call.pausing.progress;
  if (progress == nullptr || IsQuick(request)) return builder_.Measure(request);
  if (progress->measured) return *progress->measured;
  progress->side_work = [this, request](Progress& own) {
    own.measured = builder_.Measure(request);
  };
  return std::nullopt;
}

Result<wire::GradeReply> Service::Answer(const wire::GradeRequest& request, Call& call) {
  const Recording recording = LE_TRY(episodes_.Read(call.shard, request.episode_id));
  EpisodeGrade grade = GradeOf(recording);
  const Shown shown = grade.done ? Shown() : recording.episode.setup.shown;
  if (!shown.score) grade.HideGrade();
  if (!shown.defects) grade.defects.reset();
  return grade;
}

Result<wire::TrajectoryReply> Service::Answer(const wire::TrajectoryRequest& request, Call& call) {
  LE_TRY(CheckRange("after", request.after, 0, kMaxSteps));
  LE_TRY(CheckRange("limit", request.limit, 0, kMaxSteps));
  return wire::TrajectoryOf(LE_TRY(episodes_.Read(call.shard, request.episode_id)), request.after,
                            request.limit);
}

Result<wire::EpisodesReply> Service::Answer(const wire::EpisodesRequest& request, Call&) {
  LE_TRY(CheckRange("limit", request.limit, 1, wire::kMaxPageSize));
  store::Filter filter = LE_TRY(ToFilter(request));
  // Even a page's cursor would tell whether an open episode has succeeded.
  if (request.success && !settings_.oracles) {
    if (request.done == false) {
      return Fail(
          ErrorCode::kForbidden,
          "success: this server runs with --no-oracles, which selects only ended episodes by it");
    }
    filter.done = true;
  }
  const store::StoreReader::Page page =
      LE_TRY(episodes_.committed().List(filter, request.cursor.value_or(""), request.limit));
  wire::EpisodesReply reply{{}, page.cursor};
  for (const store::Summary& summary : page.episodes) {
    EpisodeSummary listed = InUtf8(summary);
    if (request.origins == true || !summary.done) {
      store::ShardReader* shard = LE_TRY(episodes_.committed().Shard(summary.shard));
      const Result<Episode> episode = shard->ReadEpisode(summary.head);
      if (!summary.done && episode && !episode->setup.shown.score) {
        if (request.success) continue;
        listed.HideGrade();
      }
      if (request.origins == true) {
        reply.origins.push_back(episode ? std::optional(analysis::OriginOf(*episode))
                                        : std::nullopt);
      }
    }
    reply.episodes.push_back(std::move(listed));
  }
  return reply;
}

Result<wire::StandingsReply> Service::Answer(const wire::StandingsRequest& request, Call&) {
  return StandingsOf(request.grades, builder_.catalog());
}

Result<wire::ResetReply> Service::ResetReplyFor(const StartedEpisode& started, Call& call) {
  const Episode& episode = started.episode;
  const View& view = *started.view;
  wire::ResetReply reply{episode.id,
                         episode.task,
                         episode.seed,
                         std::string(episode.rules.ruleset->name),
                         episode.rules.weights,
                         episode.noise.scale,
                         {episode.setup.start.width, episode.setup.start.height},
                         episode.parent,
                         view.simulation.reset_reward(),
                         view.simulation.done()};
  LE_TRY(Show(view, view.picture, reply.observation, call));
  return reply;
}

// Whether the request may pause while it holds many megabytes. Only a few may at once, and the
// others run to their end.
bool Service::MayHoldMemory(const Call& call) {
  constexpr int kMostPermits = 2;
  Progress* const progress = call.pausing.progress;
  if (progress == nullptr) return false;
  if (memory_permit_.use_count() <= kMostPermits) progress->memory_permit = memory_permit_;
  return progress->memory_permit != nullptr;
}

// Large files take long to read, so the request may pause between two. It then runs again as a
// repeat, which changes nothing.
Result<std::vector<PictureFile>> Service::ReadLayers(const View& view, Call& call) {
  Progress unpaused;
  auto& files = (call.pausing.progress != nullptr ? *call.pausing.progress : unpaused).files;
  const std::size_t known = files.size();
  std::vector<PictureFile> layers;
  for (const MediaHash& layer : view.layers) {
    if (!layer.empty() && !files.contains(layer)) {
      if (files.size() > known && call.pausing.is_overdue() && MayHoldMemory(call)) {
        call.handled.is_paused = true;
        break;
      }
      files.emplace(layer, LE_TRY(episodes_.Media(call.shard, layer)));
    }
    layers.push_back({layer, layer.empty() ? nullptr : files.at(layer)});
  }
  return layers;
}

Result<> Service::Show(const View& view, const std::optional<PictureOptions>& picture,
                       Observation& observation, Call& call) {
  Observe(view, view.presentation, observation);
  if (!picture) return {};

  // A generated poster's colours are chosen for its backdrop, so that style needs it in any mode.
  const bool is_poster = picture->style != PictureStyle::kBoxes;
  PictureRequest request{
      view.simulation, *picture, view.mode == Mode::kVlm || is_poster, {view.background}};
  if (!view.background.empty()) {
    request.background.bytes = LE_TRY(episodes_.Media(call.shard, view.background));
  }
  if (is_poster) request.layers = LE_TRY(ReadLayers(view, call));
  if (call.handled.is_paused) return {};
  call.handled.picture = std::make_unique<const PictureRequest>(std::move(request));
  return {};
}

}  // namespace layoutenv::worker
