#include "web/routes.h"

#include <algorithm>

#include "agents/policy.h"
#include "gateway/replies.h"
#include "web/advice.h"
#include "web/dropped_file.h"
#include "web/files.h"
#include "web/query.h"
#include "web/standings.h"

namespace layoutenv::web {

using gateway::HttpRequest;
using gateway::HttpResponse;
using gateway::Link;
using gateway::Respond;
using gateway::SideThread;

// The routes' lambdas hold these, so in a unity build GCC wants them outside the unnamed namespace.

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
  int limit = kMaxSteps;

  static void Fields(auto& self, auto& field) {
    field.Required("episode_id", self.episode_id);
    LE_VISIT(agent, limit);
  }
};

struct LayoutsQuery {
  std::string name = "the file";
  Units units = Units::kAuto;

  LE_FIELDS(name, units);
};

namespace {

struct PageInfo : wire::InfoReply {
  std::vector<std::map<std::string, std::string_view>> agents;
  std::vector<Metric> penalties;

  static void Fields(auto& self, auto& field) {
    wire::InfoReply::Fields(self, field);
    LE_VISIT(agents, penalties);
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
                    Result<std::string> (*to_json)(const codec::Value&) = gateway::BodyJson) {
  return [respond, to_json](const Result<codec::Value>& reply) {
    respond(gateway::ToResponse(reply.and_then(to_json)));
  };
}

}  // namespace

class PageRoutes final : public gateway::Page {
 public:
  PageRoutes(Link& link, Link& probe) : link_(link), probe_(probe) {}

  std::optional<HttpResponse> File(const HttpRequest& request) const override {
    return PageFile(request);
  }
  std::optional<std::string_view> MethodOf(std::string_view path) const override {
    const Entry* entry = Find(path);
    return entry != nullptr ? std::optional(entry->method) : std::nullopt;
  }
  Result<> Start(const HttpRequest& request, const Respond& respond) override {
    return (this->*Find(request.path())->start)(request, respond);
  }

 private:
  struct Entry {
    std::string_view method;
    std::string_view path;
    Result<> (PageRoutes::*start)(const HttpRequest&, const Respond&);
  };

  static const Entry* Find(std::string_view path) {
    static constexpr auto kEntries = std::to_array<Entry>({
        {"GET", "/web/api/info", &PageRoutes::Info},
        {"GET", "/web/api/frame", &PageRoutes::Frame},
        {"POST", "/web/api/fork", &PageRoutes::Fork},
        {"GET", "/web/api/steps", &PageRoutes::Steps},
        {"GET", "/web/api/effects", &PageRoutes::Effects},
        {"GET", "/web/api/plan", &PageRoutes::Plan},
        {"GET", "/web/api/saliency", &PageRoutes::Saliency},
        {"GET", "/web/api/corners", &PageRoutes::Corners},
        {"POST", "/web/api/layouts", &PageRoutes::Layouts},
        {"GET", "/web/api/episodes", &PageRoutes::List},
        {"GET", "/web/api/standings", &PageRoutes::Rank},
    });
    const auto* entry = std::ranges::find(kEntries, path, &Entry::path);
    return entry == kEntries.end() ? nullptr : entry;
  }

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
    const auto job = [query](SideThread& side) -> Result<std::string> {
      const wire::Snapshot snapshot = LE_TRY(side.Ask(wire::SnapshotRequest{query.episode_id}));
      wire::StateRequest state{query.episode_id};
      state.image.emplace();  // Asks for no picture.
      const wire::StateReply seen = LE_TRY(side.Ask(state));
      return PlanJson(snapshot, seen.observation.track, query.agent, query.limit);
    };
    return prompt_.Submit(job, respond);
  }

  Result<> Saliency(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<wire::SnapshotRequest>(request));
    return Advise(query.episode_id, respond, SaliencyJson);
  }

  Result<> Corners(const HttpRequest& request, const Respond& respond) {
    const auto query = LE_TRY(ReadQuery<wire::SnapshotRequest>(request));
    return Advise(query.episode_id, respond, CornersJson);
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

std::unique_ptr<gateway::Page> MakePage(Link& link, Link& probe) {
  return std::make_unique<PageRoutes>(link, probe);
}

}  // namespace layoutenv::web
