#include "gateway/mcp/endpoint.h"

#include <algorithm>

#include "common/core/text.h"
#include "common/core/version.h"
#include "gateway/mcp/episode_tools.h"
#include "gateway/mcp/layout_tools.h"

namespace layoutenv::mcp {

using gateway::HttpRequest;
using gateway::HttpResponse;

namespace {

// The newest comes first. Its calls each state their version. The others begin with `initialize`.
constexpr auto kVersions =
    std::to_array<std::string_view>({"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26"});
constexpr auto kHandshakeVersions = std::span(kVersions).subspan<1>();

constexpr int kParseError = -32700;
constexpr int kInvalidRequest = -32600;
constexpr int kMethodNotFound = -32601;
constexpr int kInvalidParams = -32602;
constexpr int kHeaderMismatch = -32020;
constexpr int kUnsupportedVersion = -32022;

constexpr std::string_view kTools =
#include "tools.inc"
    ;

// Both descriptions of the server have these fields.
constexpr std::string_view kAbout =
    R"("capabilities":{"tools":{}},"instructions":"Layouts of posters, slides and screens. )"
    R"(To play an episode: start, edit until no rule is broken, then finish. )"
    R"(For a layout of your own: check finds its faults, and refine mends them.")";

// The newest version demands these of what a client may cache. The older ones ignore them.
constexpr std::string_view kCacheable =
    R"("resultType":"complete","cacheScope":"private","ttlMs":60000)";

codec::Value Member(const codec::Value& map, std::string_view key) {
  const codec::Value* found = codec::Find(map, key);
  return found != nullptr ? *found : codec::Value();
}

bool HasHandshake(std::string_view version) {
  return std::ranges::count(kHandshakeVersions, version) > 0;
}

HttpResponse RpcResult(std::string_view id, std::string_view result) {
  return {200, fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":{}}})", id, result)};
}

// `id` and `data` are JSON.
HttpResponse RpcError(int status, std::string_view id, int code, std::string_view message,
                      std::string_view data = {}) {
  return {status,
          fmt::format(R"({{"jsonrpc":"2.0","id":{},"error":{{"code":{},"message":{}{}{}}}}})", id,
                      code, codec::ToJson(message), data.empty() ? "" : R"(,"data":)", data)};
}

// A JSON-RPC message. Its views point into the parsed body.
struct Call {
  explicit Call(const codec::Value& message)
      : method(codec::Text(Member(message, "method"))),
        params(Member(message, "params")),
        version(codec::Text(
            Member(Member(params, "_meta"), "io.modelcontextprotocol/protocolVersion"))) {
    const codec::Value given_id = Member(message, "id");
    is_notification = given_id.is_nil();
    const bool has_id = codec::ReadText(given_id) || codec::ReadNumber(given_id);
    if (has_id) id = codec::ValueToJson(given_id).value_or(id);
    is_valid = codec::Text(Member(message, "jsonrpc")) == "2.0" && !method.empty() &&
               (has_id || is_notification);
  }

  std::string_view tool() const { return codec::Text(Member(params, "name")); }

  std::string_view method;
  codec::Value params;
  std::string_view version;  // Empty under the versions that have a handshake.
  std::string id = "null";   // As JSON.
  bool is_notification = false;
  bool is_valid = false;
};

// Returns an error unless the call's version is served, and its headers agree with its body.
std::optional<HttpResponse> RefuseVersion(const Call& call, const HttpRequest& request) {
  const std::string_view header = request.mcp_version;
  if (call.version.empty() && (header.empty() || HasHandshake(header))) return std::nullopt;
  if (const std::string_view asked = call.version.empty() ? header : call.version;
      asked != kVersions[0]) {
    return RpcError(400, call.id, kUnsupportedVersion,
                    fmt::format("the version {} is not served in this way", Quote(asked)),
                    fmt::format(R"({{"supported":{},"requested":{}}})", codec::ToJson(kVersions),
                                codec::ToJson(Printable(asked, 60))));
  }
  if (call.is_notification) return std::nullopt;
  if (call.version.empty()) {
    return RpcError(400, call.id, kInvalidParams, "params._meta must state the protocol's version");
  }
  if (header != call.version || request.mcp_method != call.method ||
      (call.method == "tools/call" && request.mcp_name != call.tool())) {
    return RpcError(400, call.id, kHeaderMismatch,
                    "MCP-Protocol-Version, Mcp-Method and Mcp-Name must say what the body says");
  }
  return std::nullopt;
}

// Answers every method but tools/call.
HttpResponse DescribeServer(const Call& call) {
  const bool shakes_hands = call.version.empty();
  const std::string server = fmt::format(R"({{"name":"layoutenv","version":"{}"}})", Version());
  if (call.method == "tools/list") {
    static const std::string tools = codec::ToJson(codec::FromJson<codec::Packed>(kTools).value());
    return RpcResult(call.id, fmt::format(R"({{"tools":{},{}}})", tools, kCacheable));
  }
  if (shakes_hands && call.method == "ping") return RpcResult(call.id, "{}");
  if (shakes_hands && call.method == "initialize") {
    const std::string_view asked = codec::Text(Member(call.params, "protocolVersion"));
    return RpcResult(
        call.id, fmt::format(R"({{"protocolVersion":"{}","serverInfo":{},{}}})",
                             HasHandshake(asked) ? asked : kHandshakeVersions[0], server, kAbout));
  }
  if (!shakes_hands && call.method == "server/discover") {
    return RpcResult(
        call.id,
        fmt::format(
            R"({{"supportedVersions":{},"_meta":{{"io.modelcontextprotocol/serverInfo":{}}},{},{}}})",
            codec::ToJson(kVersions), server, kAbout, kCacheable));
  }
  return RpcError(shakes_hands ? 200 : 404, call.id, kMethodNotFound,
                  fmt::format("no method {}; this server has only tools", Quote(call.method)));
}

}  // namespace

class Endpoint final : public gateway::McpEndpoint {
 public:
  Endpoint(gateway::Episodes& episodes, gateway::Link& link)
      : episode_tools_(episodes, link), layout_tools_(link) {}

  void Handle(const HttpRequest& request, const gateway::Respond& respond) override {
    codec::JsonParser parser;
    const Result<codec::Value> message = parser.Parse(request.body, gateway::kClientJson);
    const Call call(message.value_or(codec::Value()));
    // The first two have the status 200, since `openenv validate` sends {} and expects that.
    if (!message) {
      respond(RpcError(200, call.id, kParseError, message.error().Text()));
    } else if (!call.is_valid) {
      respond(RpcError(200, call.id, kInvalidRequest,
                       R"(a call is one map, with "jsonrpc": "2.0", a method, and a text or a )"
                       "number as its id"));
    } else if (std::optional<HttpResponse> refusal = RefuseVersion(call, request)) {
      respond(std::move(*refusal));
    } else if (call.is_notification) {
      respond({202, ""});
    } else if (call.method != "tools/call") {
      respond(DescribeServer(call));
    } else {
      const Answer answer = [respond, id = call.id](std::string_view result) {
        respond(RpcResult(id, result));
      };
      const Result<> begun = Run(call.tool(), Member(call.params, "arguments"), answer);
      if (!begun) answer(ToolJson(Failure(begun.error())));
    }
  }

 private:
  Result<> Run(std::string_view tool, codec::Value arguments, const Answer& answer) {
    if (arguments.is_nil()) arguments = gateway::MapView().value();
    LE_TRY_IN("layout", gateway::CheckSampleKeys(Member(arguments, "layout")));
    if (tool == "start") return episode_tools_.Start(arguments, answer);
    if (tool == "look") return episode_tools_.Look(arguments, answer);
    if (tool == "edit") return episode_tools_.Edit(arguments, answer);
    if (tool == "finish") return episode_tools_.Finish(arguments, answer);
    if (tool == "check") return layout_tools_.Check(arguments, answer);
    if (tool == "refine") return layout_tools_.Refine(arguments, answer);
    return BadRequest("no tool {}; there are start, look, edit, finish, check and refine",
                      Quote(tool));
  }

  EpisodeTools episode_tools_;
  LayoutTools layout_tools_;
};

std::unique_ptr<gateway::McpEndpoint> MakeEndpoint(gateway::Episodes& episodes,
                                                   gateway::Link& link) {
  return std::make_unique<Endpoint>(episodes, link);
}

}  // namespace layoutenv::mcp
