#include "gateway/page/api.h"

#include <algorithm>

#include "agents/policy.h"
#include "gateway/page/advice.h"
#include "gateway/page/dropped_file.h"
#include "gateway/page/query.h"
#include "gateway/page/standings.h"
#include "gateway/replies.h"

namespace layoutenv::gateway {

// Handlers' lambdas hold these, so in a unity build GCC wants them outside the unnamed namespace.

struct FrameQuery : wire::StateRequest {
  PictureOptions picture{PictureFormat::kJpeg};

  static void Fields(auto& self, auto& field) {
    field.Required("episode_id", self.episode_id);
    field("step", self.step);
    PictureOptions::Fields(self.picture, field);
  }
};

struct StepsQuery : wire::TrajectoryRequest {
  bool notes = false;

  static void Fields(auto& self, auto& field) {
    wire::TrajectoryRequest::Fields(self, field);
    field("notes", self.notes);
  }
};

struct EffectsQuery {
  std::string episode_id;
  int element = 0;

  static void Fields(auto& self, auto& field) {
    field.Required("episode_id", self.episode_id);
    field("element", self.element);
  }
};

struct PlanQuery {
  std::string episode_id;
  std::string agent = "greedy";
  int limit = wire::kMaxSteps;

  static void Fields(auto& self, auto& field) {
    field.Required("episode_id", self.episode_id);
    field("agent", self.agent);
    field("limit", self.limit);
  }
};

struct LayoutsQuery {
  std::string name = "the file";
  Units units = Units::kAuto;

  static void Fields(auto& self, auto& field) {
    field("name", self.name);
    field("units", self.units);
  }
};

namespace {

struct PageInfo : wire::InfoReply {
  std::vector<std::map<std::string, std::string_view>> agents;
  std::vector<Metric> penalties;

  static void Fields(auto& self, auto& field) {
    wire::InfoReply::Fields(self, field);
    field("agents", self.agents);
    field("penalties", self.penalties);
  }
};

Result<std::string> PageInfoJson(const codec::Value& reply) {
  PageInfo info{LE_TRY(codec::Decode<wire::InfoReply>(reply)), {}, {}};
  for (const AgentInfo& agent : Agents()) {
    if (agent.is_exploit) continue;
    info.agents.push_back({{"name", agent.name}, {"description", agent.description}});
  }
  std::ranges::copy_if(kAllMetrics, std::back_inserter(info.penalties), IsPenalty);
  return codec::ToJson(info);
}

Link::Handler Relay(const Respond& respond,
                    Result<std::string> (*to_json)(const codec::Value&) = BodyJson) {
  return [respond, to_json](const Result<codec::Value>& reply) {
    respond(ToResponse(reply.and_then(to_json)));
  };
}

}  // namespace

class PageApi::Handlers {
 public:
  struct Entry {
    std::string_view method;
    std::string_view path;
    Result<> (Handlers::*start)(const HttpRequest&, const Respond&);
  };

  Handlers(Link& link, Link& probe) : link_(link), probe_(probe) {}

  static const Entry* Find(std::string_view path) {
    static constexpr auto kEntries = std::to_array<Entry>({
        {"GET", "/web/api/info", &Handlers::Info},
        {"GET", "/web/api/frame", &Handlers::Frame},
        {"POST", "/web/api/fork", &Handlers::Fork},
        {"GET", "/web/api/steps", &Handlers::Steps},
        {"GET", "/web/api/effects", &Handlers::Effects},
        {"GET", "/web/api/plan", &Handlers::Plan},
        {"GET", "/web/api/saliency", &Handlers::Saliency},
        {"POST", "/web/api/layouts", &Handlers::Layouts},
        {"GET", "/web/api/episodes", &Handlers::List},
        {"GET", "/web/api/standings", &Handlers::Rank},
    });
    const auto* entry = std::ranges::find(kEntries, path, &Entry::path);
    return entry == kEntries.end() ? nullptr : entry;
  }

 private:
  Result<> Info(const HttpRequest&, const Respond& respond) {
    probe_.Send(wire::InfoRequest(), "", Relay(respond, PageInfoJson));
    return {};
  }

  Result<> Frame(const HttpRequest& request, const Respond& respond) {
    FrameQuery query = LE_TRY(ReadQuery<FrameQuery>(request));
    query.image = {query.picture};
    link_.Send<wire::StateRequest>(query, "", Relay(respond));
    return {};
  }

  Result<> Fork(const HttpRequest& request, const Respond& respond) {
    auto fork = LE_TRY(ReadQuery<wire::ForkRequest>(request));
    // With an id of its own, the request is safe for the link to send again.
    if (!fork.new_episode_id) fork.new_episode_id = transport::DrawSiblingId(fork.episode_id);
    link_.Send(fork, "", Relay(respond));
    return {};
  }

  Result<> Steps(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<StepsQuery>(request));
    const auto job = [query](SideThread& side) {
      return side.Ask<wire::TrajectoryRequest>(query).map([&](wire::TrajectoryReply trajectory) {
        for (wire::TrajectoryStep& step : trajectory.steps) {
          if (step.note && !query.notes) step.note = {codec::Pack(true)};
        }
        return codec::ToJson(trajectory);
      });
    };
    return prompt_.Submit(job, respond);
  }

  Result<> Effects(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<EffectsQuery>(request));
    return Advise(query.episode_id, respond, [query](const wire::Snapshot& snapshot) {
      return EffectsJson(snapshot, query.element);
    });
  }

  Result<> Plan(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<PlanQuery>(request));
    return Advise(query.episode_id, respond, [query](const wire::Snapshot& snapshot) {
      return PlanJson(snapshot, query.agent, query.limit);
    });
  }

  Result<> Saliency(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<wire::SnapshotRequest>(request));
    return Advise(query.episode_id, respond, SaliencyJson);
  }

  Result<> Layouts(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<LayoutsQuery>(request));
    return bulk_.Submit(
        [query, bytes = std::string(request.body)](SideThread&) mutable {
          return DroppedFileJson(query.name, std::move(bytes), query.units);
        },
        respond);
  }

  Result<> List(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<wire::EpisodesRequest>(request));
    return prompt_.Submit(
        [query](SideThread& side) -> Result<std::string> {
          return codec::ToJson(LE_TRY(side.Ask(query)));
        },
        respond);
  }

  Result<> Rank(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<wire::EpisodesRequest>(request));
    return bulk_.Submit([this, query](SideThread& side) { return standings_.Json(query, side); },
                        respond);
  }

  Result<> Advise(const std::string& episode_id, const Respond& respond,
                  std::function<Result<std::string>(const wire::Snapshot&)> advise) {
    return prompt_.Submit(
        [episode_id, advise = std::move(advise)](SideThread& side) {
          return side.Ask(wire::SnapshotRequest{episode_id}).and_then(advise);
        },
        respond);
  }

  Link& link_;
  Link& probe_;
  Standings standings_;
  // Two, so that a player does not wait behind a leaderboard or a large file.
  SideThread prompt_{link_};
  SideThread bulk_{link_};
};

PageApi::PageApi(Link& link, Link& probe) : handlers_(std::make_unique<Handlers>(link, probe)) {}

PageApi::~PageApi() = default;

std::optional<std::string_view> PageApi::MethodOf(std::string_view path) {
  const Handlers::Entry* entry = Handlers::Find(path);
  return entry != nullptr ? std::optional(entry->method) : std::nullopt;
}

Result<> PageApi::Start(const HttpRequest& request, const Respond& respond) {
  return (*handlers_.*Handlers::Find(request.path())->start)(request, respond);
}

}  // namespace layoutenv::gateway
