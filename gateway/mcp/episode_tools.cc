#include "gateway/mcp/episode_tools.h"

#include "engine/ruleset.h"
#include "gateway/mcp/wording.h"

namespace layoutenv::mcp {

using gateway::Cursor;
using gateway::Episodes;

struct StartArguments : wire::ResetRequest {
  static void Fields(auto& self, auto& field) {
    LE_VISIT(task, track, mode, seed, split, dataset, run, agent);
    field("layout", self.sample);
  }
};

struct FinishArguments {
  std::string episode_id;

  static constexpr bool kStrict = true;
  static void Fields(auto& self, auto& field) { field.Required("episode_id", self.episode_id); }
};

struct LookArguments : FinishArguments {
  bool picture = true;

  static void Fields(auto& self, auto& field) {
    FinishArguments::Fields(self, field);
    field("picture", self.picture);
  }
};

struct EditArguments : FinishArguments {
  codec::Ignored edits;

  static void Fields(auto& self, auto& field) {
    FinishArguments::Fields(self, field);
    field.Required("edits", self.edits);
  }
};

struct PicturedObservation : Observation {
  std::optional<std::string> picture;

  static void Fields(auto& self, auto& field) {
    Observation::Fields(self, field);
    field("rendered_image_base64", self.picture);
  }
};

// What gateway::TurnJson writes.
struct Turn {
  PicturedObservation observation;
  std::optional<double> reward;  // The reply to `state` has none.
  bool done = false;

  LE_FIELDS(observation, reward, done);
};

namespace {

Result<Action> ReadEdit(const codec::Value& edit) {
  if (!codec::IsMap(edit)) return codec::Expected("a map with an action", edit);
  Action action = LE_TRY(gateway::ReadAction(edit)).action.action;
  // Their defaults would end the episode, or move the first element.
  if (codec::Find(edit, "action") == nullptr) return BadField("action", "missing, but required");
  if (action.action != "NO_OP" && codec::Find(edit, "element_id") == nullptr &&
      codec::Find(edit, "element_ids") == nullptr) {
    return BadRequest("it needs element_id or element_ids");
  }
  return action;
}

Result<Action> ReadEdits(const codec::Value& list) {
  const std::span<const codec::Value> items = codec::Items(list);
  if (items.empty() || items.size() > kMaxEdits) {
    return codec::Expected(fmt::format("a list of 1 to {} edits", kMaxEdits), list);
  }
  std::vector<Action> edits;
  edits.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    edits.push_back(LE_TRY_IN(fmt::format("[{}]", i), ReadEdit(items[i])));
  }
  // Some episodes take no lists.
  Action action = edits.size() == 1 ? edits[0] : Action::List(edits);
  LE_TRY(wire::CheckSentAction(action));
  return action;
}

// A picture would show hidden boxes, and the language track is played without one.
bool MayBeDrawn(const codec::Value& state) {
  const Result<wire::StateReply> reply = codec::Decode<wire::StateReply>(state);
  return reply && reply->observation.shows_boxes() && reply->observation.track != Track::kLanguage;
}

std::string OutcomeText(const Turn& turn) {
  std::string reward = fmt::format("Reward: {:+.2f}.\n", *turn.reward);
  const std::optional<std::string>& error = turn.observation.action_error;
  if (!error) return reward;
  return fmt::format("Invalid, so nothing changed, and the step is lost: {}.\n{}", *error, reward);
}

}  // namespace

Result<> EpisodeTools::Start(const codec::Value& arguments, const Answer& answer) {
  gateway::ParsedReset reset{};
  wire::ResetRequest& request = reset.request;
  request = LE_TRY(codec::Decode<StartArguments>(arguments));
  // A worker would call it the sample.
  if (request.sample) LE_TRY_IN("layout", ToLayout(*request.sample));
  // The tools describe these rules, whatever the fleet's default is.
  request.rules = StandardRuleset().name;
  if (request.mode == Mode::kVlm && !request.track) request.image = PictureChoice{kToolPicture};
  const auto cursor = std::make_shared<Cursor>();
  episodes_.Open(std::move(reset), *cursor, Report(Occasion::kStart, cursor, answer));
  return {};
}

Result<> EpisodeTools::Look(const codec::Value& arguments, const Answer& answer) {
  const LookArguments given = LE_TRY(codec::Decode<LookArguments>(arguments));
  const auto cursor = std::make_shared<Cursor>(episodes_.Find(given.episode_id));
  Fetch(cursor, given.picture ? std::nullopt : std::optional(PictureChoice()),
        Report(Occasion::kLook, cursor, answer));
  return {};
}

Result<> EpisodeTools::Edit(const codec::Value& arguments, const Answer& answer) {
  const EditArguments given = LE_TRY(codec::Decode<EditArguments>(arguments));
  Action action = LE_TRY_IN("edits", ReadEdits(*codec::Find(arguments, "edits")));
  const auto cursor = std::make_shared<Cursor>(episodes_.Find(given.episode_id));
  episodes_.StepNext({{std::move(action)}, {}}, *cursor, Report(Occasion::kEdit, cursor, answer));
  return {};
}

Result<> EpisodeTools::Finish(const codec::Value& arguments, const Answer& answer) {
  const FinishArguments given = LE_TRY(codec::Decode<FinishArguments>(arguments));
  const auto cursor = std::make_shared<Cursor>(episodes_.Find(given.episode_id));
  const Episodes::Done report = Report(Occasion::kFinish, cursor, answer);
  episodes_.StepNext({}, *cursor, [this, cursor, report](Result<std::string> json) {
    if (!json && json.error().code == ErrorCode::kEpisodeDone) {
      Fetch(cursor, PictureChoice(), report);
    } else {
      report(std::move(json));
    }
  });
  return {};
}

void EpisodeTools::Fetch(const SharedCursor& cursor, std::optional<PictureChoice> picture,
                         const Episodes::Done& done) {
  const auto arrive = [this, cursor, picture, done](const Result<codec::Value>& state) {
    if (!state) {
      done(Failure(state.error()));
    } else if (!picture && !gateway::HasPicture(*state) && MayBeDrawn(*state)) {
      Fetch(cursor, PictureChoice{kToolPicture}, done);
    } else {
      done(gateway::TurnJson(*state, *cursor, false));
    }
  };
  link_.Send(wire::StateRequest{cursor->episode_id, {}, picture}, cursor->episode_id, arrive);
}

Episodes::Done EpisodeTools::Report(Occasion occasion, const SharedCursor& cursor,
                                    const Answer& answer) {
  return [this, occasion, cursor, answer](const Result<std::string>& json) {
    Result<Turn> turn = json.and_then(codec::FromJson<Turn>);
    if (!turn) {
      answer(ToolJson(Failure(turn.error())));
      return;
    }
    PicturedObservation& seen = turn->observation;
    ToolResult result;
    result.is_error = turn->reward && seen.action_error;
    if (occasion != Occasion::kFinish && !result.is_error) result.picture = std::move(seen.picture);
    if (occasion == Occasion::kStart) {
      result.text = fmt::format("episode_id: {}\n{}{}", cursor->episode_id,
                                GoalText(seen, result.picture.has_value()), LayoutText(seen));
    } else if (occasion == Occasion::kLook) {
      result.text = LayoutText(seen);
    } else if (turn->reward) {
      result.text = OutcomeText(*turn);
    }
    if (!turn->done) {
      // After an invalid edit, all else is as the model last read it.
      if (!result.is_error) {
        result.text += (occasion == Occasion::kEdit ? ChangesText(seen) : "") + StandingText(seen);
      }
      answer(ToolJson(result));
      return;
    }
    episodes_.Grade(*cursor, [result, seen, answer](const Result<std::string>& graded) mutable {
      answer(ToolJson(
          graded.and_then(codec::FromJson<EpisodeGrade>).map([&](const EpisodeGrade& grade) {
            result.text += VerdictText(seen, grade);
            return result;
          })));
    });
  };
}

}  // namespace layoutenv::mcp
