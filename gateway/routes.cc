#include "gateway/routes.h"

#include <algorithm>
#include <memory>

#include "common/codec/json.h"
#include "common/transport/status.h"
#include "gateway/catalogue.h"
#include "gateway/near_misses.h"

namespace layoutenv::gateway {
namespace {

// A route has one of two handlers: one that asks the fleet, or one that answers at once.
struct Route {
  std::string_view method;
  std::string_view path;
  Result<> (Routes::*start)(const HttpRequest&, const Respond&) = nullptr;
  HttpResponse (*answer)(const HttpRequest&) = nullptr;
};

template <auto kJson>
HttpResponse Fixed(const HttpRequest&) {
  return {200, std::string(kJson())};
}

HttpResponse DemandUpgrade(const HttpRequest&) {
  HttpResponse response =
      Refusal({ErrorCode::kBadRequest,
               "this is a WebSocket; a proxy must pass on the headers Upgrade and Connection"},
              426);
  response.headers.emplace_back("Upgrade", "websocket");
  return response;
}

HttpResponse Preflight(std::string_view method) {
  HttpResponse response;
  response.headers = {{"Allow", std::string(method)},
                      {"Access-Control-Allow-Methods", std::string(method)},
                      {"Access-Control-Allow-Headers",
                       "Authorization, Content-Type, MCP-Protocol-Version, Mcp-Method, Mcp-Name"}};
  return response;
}

// Lets an admitted page read the response.
Respond SharingWith(std::string_view origin, Respond respond) {
  return [origin = std::string(origin), respond = std::move(respond)](HttpResponse response) {
    response.headers.emplace_back("Access-Control-Allow-Origin", origin);
    response.headers.emplace_back("Vary", "Origin");
    respond(std::move(response));
  };
}

// Keeps the cursor until the episode has answered.
Episodes::Done RespondWith(std::shared_ptr<Cursor> cursor, Respond respond) {
  return [cursor = std::move(cursor), respond = std::move(respond)](Result<std::string> json) {
    respond(ToResponse(std::move(json)));
  };
}

Failure NoEpisodeNamed() {
  return BadField("episode_id", "missing; give the one that POST /reset returned");
}

struct StepAddress {
  std::optional<std::string> episode_id;
  std::optional<int> step;
  codec::Ignored action;

  LE_FIELDS(episode_id, step, action);
};

Result<std::optional<std::string>> EpisodeInQuery(const HttpRequest& request) {
  LE_TRY(KeysOf<wire::GradeRequest>().CheckQuery(request));
  return request.Parameter("episode_id");
}

Result<> CheckReady(const codec::Value& status) {
  const codec::Value* cause = codec::Find(status, "cause");
  if (cause == nullptr) return {};
  return Fail(ErrorCode::kUnavailable, "{}", codec::Text(*cause));
}

HttpResponse HealthResponse(const Result<>& ready) {
  if (ready) return {200, R"({"status":"healthy"})"};
  return {503, fmt::format(R"({{"status":"unhealthy","detail":{}}})",
                           codec::ToJson(ready.error().Text()))};
}

}  // namespace

void Routes::Handle(const HttpRequest& request, Respond respond) {
  static constexpr auto kRoutes = std::to_array<Route>({
      {"POST", "/step", &Routes::Step},
      {"POST", "/reset", &Routes::Reset},
      {"GET", "/state", &Routes::State},
      {"GET", "/grade", &Routes::Grade},
      {"POST", "/mcp", &Routes::ServeMcp},
      {"GET", "/metrics", &Routes::Scrape},
      {"GET", "/health", &Routes::Health},
      {"GET", "/tasks", &Routes::Describe<TasksJson>},
      {"GET", "/manifest", &Routes::Describe<ManifestJson>},
      {"GET", "/", nullptr, Fixed<MetadataJson>},
      {"GET", "/metadata", nullptr, Fixed<MetadataJson>},
      {"GET", "/schema", nullptr, Fixed<SchemasJson>},
      {"GET", "/openapi.json", nullptr, Fixed<OpenApiJson>},
      {"GET", kWebSocketPath, nullptr, DemandUpgrade},
  });
  if (!request.origin.empty()) respond = SharingWith(request.origin, std::move(respond));

  std::optional<Route> route;
  if (const auto* own = std::ranges::find(kRoutes, request.path(), &Route::path);
      own != kRoutes.end()) {
    route = *own;
  } else if (const auto page_method = page_.MethodOf(request.path())) {
    route = {*page_method, request.path(), &Routes::ServePage};
  }
  const std::string_view method = request.method == "HEAD" ? "GET" : request.method;
  if (std::optional<HttpResponse> file = page_.File(request)) {
    respond(std::move(*file));
  } else if (!route) {
    respond(Refusal({ErrorCode::kNotFound,
                     fmt::format("no route {}; /openapi.json lists them", Quote(request.path()))}));
  } else if (method == "OPTIONS") {
    respond(Preflight(route->method));
  } else if (method != route->method) {
    HttpResponse response = Refusal(
        BadRequest("{} takes {}, not {}", route->path, route->method, Quote(method)).value(), 405);
    response.headers.emplace_back("Allow", route->method);
    respond(std::move(response));
  } else if (route->answer != nullptr) {
    respond(route->answer(request));
  } else if (const Result<> started = (this->*route->start)(request, respond); !started) {
    respond(Refusal(started.error()));
  }
}

Result<> Routes::Reset(const HttpRequest& request, const Respond& respond) {
  codec::JsonParser parser;
  const codec::Value options =
      LE_TRY(parser.Parse(request.body.empty() ? "{}" : request.body, kClientJson));
  ParsedReset parsed = LE_TRY(ReadReset(options, {}, episodes_.folders()));
  const auto cursor = std::make_shared<Cursor>();
  episodes_.Open(std::move(parsed), *cursor, RespondWith(cursor, respond));
  return {};
}

Result<> Routes::Step(const HttpRequest& request, const Respond& respond) {
  codec::JsonParser parser;
  const codec::Value body = LE_TRY(parser.Parse(request.body, kClientJson));
  LE_TRY(KeysOf<StepAddress>().Check(body));
  StepAddress address = LE_TRY(codec::Decode<StepAddress>(body));
  const codec::Value* action = codec::Find(body, "action");
  ParsedAction move = LE_TRY_IN("action", ReadAction(action != nullptr ? *action : codec::Value()));
  if (!address.episode_id) address.episode_id = LE_TRY(EpisodeInQuery(request));
  if (!address.episode_id) return NoEpisodeNamed();

  const auto cursor = std::make_shared<Cursor>(episodes_.Find(*address.episode_id));
  if (address.step) {
    cursor->step = *address.step;
    episodes_.Step(std::move(move), *cursor, RespondWith(cursor, respond));
  } else {
    episodes_.StepNext(std::move(move), *cursor, RespondWith(cursor, respond));
  }
  return {};
}

Result<> Routes::State(const HttpRequest& request, const Respond& respond) {
  if (const std::optional<std::string> name = LE_TRY(EpisodeInQuery(request))) {
    const auto cursor = std::make_shared<Cursor>(episodes_.Find(*name));
    episodes_.State(*cursor, RespondWith(cursor, respond));
  } else {
    respond({200, EmptyStateJson()});
  }
  return {};
}

Result<> Routes::Grade(const HttpRequest& request, const Respond& respond) {
  const std::optional<std::string> name = LE_TRY(EpisodeInQuery(request));
  if (!name) return NoEpisodeNamed();
  const auto cursor = std::make_shared<Cursor>(episodes_.Find(*name));
  episodes_.Grade(*cursor, RespondWith(cursor, respond));
  return {};
}

Result<> Routes::Scrape(const HttpRequest&, const Respond& respond) {
  metrics_.Scrape(respond);
  return {};
}

Result<> Routes::Health(const HttpRequest&, const Respond& respond) {
  probe_.Send(transport::StatusRequest(), "", [respond](const Result<codec::Value>& status) {
    respond(HealthResponse(status.and_then(CheckReady)));
  });
  return {};
}

Result<> Routes::ServeMcp(const HttpRequest& request, const Respond& respond) {
  mcp_.Handle(request, respond);
  return {};
}

Result<> Routes::ServePage(const HttpRequest& request, const Respond& respond) {
  return page_.Start(request, respond);
}

template <Result<std::string> (*kDescribe)(const codec::Value& info)>
Result<> Routes::Describe(const HttpRequest&, const Respond& respond) {
  probe_.Send(wire::InfoRequest(), "", [respond](const Result<codec::Value>& info) {
    respond(ToResponse(info.and_then(kDescribe)));
  });
  return {};
}

}  // namespace layoutenv::gateway
