#include "gateway/episodes.h"

#include "common/core/hash.h"

namespace layoutenv::gateway {
namespace {

// An episode's id is random digits, followed by this mark and the label if that fits. The store
// thus keeps the label, and clients may reuse one.
constexpr char kLabelMark = '~';
constexpr std::size_t kDrawnDigits = 24;
// Larger requests travel alone, so that no client can push a batch past the broker's limits.
constexpr std::size_t kMaxBatchedBytes = 1024;

std::string SuffixFor(const std::optional<std::string>& label) {
  if (!label) return "";
  const std::string suffix = kLabelMark + *label;
  return transport::CheckName(std::string(kDrawnDigits, '0') + suffix) ? suffix : "";
}

std::optional<std::string> LabelIn(const std::string& episode_id) {
  if (episode_id.find(kLabelMark) != kDrawnDigits) return std::nullopt;
  return episode_id.substr(kDrawnDigits + 1);
}

wire::StateRequest StateWithoutPicture(const std::string& episode_id) {
  return {episode_id, {}, PictureChoice()};
}

// Whether it is small, and quick to answer.
bool IsLight(const wire::ResetRequest& request) {
  const bool has_picture =
      request.ChosenMode() == Mode::kVlm || (request.image && request.image->options);
  return !has_picture && !request.sample && Encoded(request).fields.size() <= kMaxBatchedBytes;
}

struct TakenStep {
  Action action;
  static void Fields(auto& self, auto& field) { field.Required("action", self.action); }
};

struct TakenSteps {
  std::array<TakenStep, 1> steps;
  static void Fields(auto& self, auto& field) { field.Required("steps", self.steps); }
};

Link::Handler Arrive(Cursor target, Cursor& cursor, Episodes::Done done) {
  return [target = std::move(target), &cursor,
          done = std::move(done)](const Result<codec::Value>& reply) {
    if (!reply) {
      done(Failure(reply.error()));
      return;
    }
    cursor = target;
    cursor.step = StepOf(*reply);
    cursor.may_have_pictures = HasPicture(*reply);
    done(TurnJson(*reply, cursor, true));
  };
}

}  // namespace

void Episodes::Open(ParsedReset parsed, Cursor& cursor, Done done) {
  if (parsed.resume) {
    Resume(Find(*parsed.resume), cursor, done);
    return;
  }
  // The same key gives the same id, so the workers recognise a repeated reset.
  const std::optional<std::string>& key = parsed.idempotency_key;
  const std::string suffix = SuffixFor(parsed.label);
  const Cursor start{key ? Hex(ContentHash(*key)).substr(0, kDrawnDigits) + suffix
                         : placement_.DrawEpisodeId(suffix),
                     parsed.label, parsed.image_path};
  parsed.request.episode_id = start.episode_id;
  Link::Handler arrive = Arrive(start, cursor, [this, &cursor, done = std::move(done)](auto json) {
    if (json) Remember(cursor);
    done(std::move(json));
  });
  if (IsLight(parsed.request)) {
    batcher_.Send(placement_.ShardOf(start.episode_id), Encoded(parsed.request), std::move(arrive));
  } else {
    link_.Send(parsed.request, start.episode_id, std::move(arrive));
  }
}

// Answers as the episode's last step was answered, since the client may have missed that.
void Episodes::Resume(const Cursor& start, Cursor& cursor, const Done& done) {
  const Link::Handler arrive = Arrive(start, cursor, done);
  link_.Send(StateWithoutPicture(start.episode_id), start.episode_id,
             [this, id = start.episode_id, arrive](const Result<codec::Value>& state) {
               if (!state) {
                 arrive(state);
               } else if (const int step = StepOf(*state); step == 0) {
                 link_.Send(wire::StateRequest{id}, id, arrive);
               } else {
                 RepeatLastStep({.episode_id = id, .step = step}, arrive);
               }
             });
}

void Episodes::RepeatLastStep(const Cursor& reached, const Link::Handler& handler) {
  const std::string& id = reached.episode_id;
  const int step = reached.step - 1;
  link_.Send(wire::TrajectoryRequest{id, step, 1}, id,
             [this, id, step, handler](const Result<codec::Value>& trajectory) {
               const Result<TakenSteps> taken = trajectory.and_then(codec::Decode<TakenSteps>);
               if (!taken) {
                 handler(Failure(taken.error()));
                 return;
               }
               link_.Send(wire::StepRequest{id, step, {taken->steps[0].action}}, id, handler);
             });
}

void Episodes::Step(ParsedAction move, Cursor& cursor, Done done) {
  wire::StepRequest request{cursor.episode_id, cursor.step, std::move(move.action),
                            std::move(move.note)};
  auto handler = [&cursor, done = std::move(done)](const Result<codec::Value>& reply) {
    // After a conflict the client knows that the episode has moved, and may go on.
    cursor.step = reply ? StepOf(*reply) : reply.error().step.value_or(cursor.step);
    done(reply ? TurnJson(*reply, cursor, false) : Failure(reply.error()));
  };
  Encoded encoded(request);
  if (cursor.may_have_pictures || request.note || encoded.fields.size() > kMaxBatchedBytes) {
    link_.Send(encoded, cursor.episode_id, std::move(handler));
  } else {
    batcher_.Send(placement_.ShardOf(cursor.episode_id), std::move(encoded), std::move(handler));
  }
}

void Episodes::StepNext(ParsedAction move, Cursor& cursor, Done done) {
  std::deque<Turn>& turns = turns_[cursor.episode_id];
  turns.push_back({std::move(move), &cursor, std::move(done)});
  if (turns.size() == 1) Take(turns.front());
}

void Episodes::Take(Turn& turn) {
  const std::string& id = turn.cursor->episode_id;
  link_.Send(StateWithoutPicture(id), id, [this, &turn](const Result<codec::Value>& state) {
    const auto finish = [this, &turn](Result<std::string> json) { Finish(turn, std::move(json)); };
    if (state) {
      turn.cursor->step = StepOf(*state);
      Step(std::move(turn.move), *turn.cursor, finish);
    } else {
      finish(Failure(state.error()));
    }
  });
}

void Episodes::Finish(const Turn& turn, Result<std::string> json) {
  turn.done(std::move(json));
  const auto turns = turns_.find(turn.cursor->episode_id);
  turns->second.pop_front();
  if (turns->second.empty()) {
    turns_.erase(turns);
  } else {
    Take(turns->second.front());
  }
}

void Episodes::State(const Cursor& cursor, Done done) {
  link_.Send(StateWithoutPicture(cursor.episode_id), cursor.episode_id,
             [&cursor, done = std::move(done)](const Result<codec::Value>& reply) {
               done(reply ? StateJson(*reply, cursor) : Failure(reply.error()));
             });
}

void Episodes::Grade(const Cursor& cursor, Done done) {
  link_.Send(wire::GradeRequest{cursor.episode_id}, cursor.episode_id,
             [done = std::move(done)](const Result<codec::Value>& reply) {
               done(reply.and_then(BodyJson));
             });
}

Cursor Episodes::Find(const std::string& name) {
  if (const Cursor* start = starts_.Find(name)) return *start;
  const std::string* latest = ids_by_label_.Find(name);
  const std::string& id = latest != nullptr ? *latest : name;
  const Cursor* start = starts_.Find(id);
  return start != nullptr ? *start : Cursor{id, LabelIn(id)};
}

void Episodes::Remember(const Cursor& cursor) {
  if (!cursor.label && !cursor.image_path) return;
  const std::size_t bytes = cursor.episode_id.size() + cursor.label.value_or("").size() +
                            cursor.image_path.value_or("").size();
  starts_.Put(cursor.episode_id, cursor, bytes);
  if (cursor.label) ids_by_label_.Put(*cursor.label, cursor.episode_id, cursor.episode_id.size());
}

}  // namespace layoutenv::gateway
