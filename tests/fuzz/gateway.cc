// The input is a script. A part such as `POST /step {...}` is an HTTP request, and any other is a
// message on one WebSocket. Each must get one answer, in valid JSON, with a status that suits it
// and no `internal` error.
#include <condition_variable>
#include <mutex>

#include "common/codec/json.h"
#include "gateway/mcp/endpoint.h"
#include "gateway/routes.h"
#include "gateway/session.h"
#include "tests/fuzz/fleet.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/targets.h"
#include "web/routes.h"

namespace layoutenv::fuzz {
namespace {

// The gateway's loop, and its way to the fleet.
class Loop final : public gateway::Link {
 public:
  explicit Loop(Fleet& fleet) : fleet_(fleet) {}

  void AfterTurn(std::function<void()> call) override {
    const std::scoped_lock lock(mutex_);
    calls_.push_back(std::move(call));
    called_.notify_one();
  }

  void RunUntilAnswered(const int& answers) {
    std::unique_lock lock(mutex_);
    while (answers == 0 || !calls_.empty()) {
      called_.wait(lock, [this] { return !calls_.empty(); });
      const std::function<void()> call = std::move(calls_.front());
      calls_.pop_front();
      lock.unlock();
      call();
      lock.lock();
    }
    LE_CHECK(answers == 1);
  }

 private:
  void Transmit(transport::Op op, std::size_t field_count, std::string_view fields,
                std::string_view, Handler handler) override {
    codec::Writer request;
    request.Map(1 + field_count);
    codec::FieldWriter{request}("op", op);
    request.Raw(fields);
    AfterTurn([this, message = std::move(request).Take(), handler = std::move(handler)] {
      const std::string reply = fleet_.Ask(message);
      const Result<> status = CheckReply(reply);
      codec::Parser parser;
      handler(status.and_then([&] { return parser.Parse(reply); }));
    });
  }

  Fleet& fleet_;
  std::mutex mutex_;
  std::condition_variable called_;
  std::deque<std::function<void()>> calls_;
};

// It is JSON, and does not blame the server. True unless it is an error.
bool CheckAnswer(std::string_view json) {
  const std::string packed = Demand(codec::JsonToMessagePack(json));
  codec::Parser parser;
  codec::Value answer = Demand(parser.Parse(packed));
  const auto text = [&](std::string_view key) {
    const codec::Value* value = codec::Find(answer, key);
    return value != nullptr ? codec::Text(*value) : "";
  };
  const bool on_socket = text("type") == "error";
  if (on_socket) answer = *codec::Find(answer, "data");
  const std::string_view code = text(on_socket ? "reason" : "code");
  if (code.empty()) return true;
  CheckMessage(text(on_socket ? "message" : "detail"));
  Demand(code != Name(ErrorCode::kInternal), json);
  return false;
}

// It is JSON-RPC, with a result or an error. True unless the call or its tool failed.
bool CheckRpcAnswer(std::string_view json) {
  codec::JsonParser parser;
  const codec::Value answer = Demand(parser.Parse(json, {}));
  const codec::Value* result = codec::Find(answer, "result");
  Demand((result == nullptr) != (codec::Find(answer, "error") == nullptr), json);
  if (result == nullptr) return false;
  const codec::Value* failed = codec::Find(*result, "isError");
  return failed == nullptr || !Demand(codec::Decode<bool>(*failed));
}

std::optional<gateway::HttpRequest> ReadHttp(std::string_view part) {
  const std::size_t space = part.find(" /");
  if (space != part.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") || space == std::string::npos) {
    return std::nullopt;
  }
  const std::size_t body = std::min(part.find_first_of(" \n", space + 1), part.size());
  return gateway::HttpRequest{.method = part.substr(0, space),
                              .target = part.substr(space + 1, body - space - 1),
                              .body = part.substr(std::min(body + 1, part.size()))};
}

}  // namespace

bool Gateway(std::string_view input) {
  Fleet& fleet = Fleet::For(input);
  Loop loop(fleet);
  gateway::Episodes episodes(loop, loop, gateway::DatasetFolders({}));
  gateway::Session session(episodes);
  const gateway::Peers peers({});
  gateway::Metrics metrics(peers);
  metrics.Watch("broker", loop);
  const auto page = web::MakePage(loop, loop);
  const auto tools = mcp::MakeEndpoint(episodes, loop);
  gateway::Routes routes(episodes, loop, metrics, *page, *tools, {{}, true});

  bool accepted = !input.empty();
  for (const std::string_view part : Parts(input)) {
    int answers = 0;
    if (const std::optional<gateway::HttpRequest> request = ReadHttp(part)) {
      const bool is_rpc = request->method == "POST" && request->path() == "/mcp";
      routes.Handle(*request, [&, is_rpc](const gateway::HttpResponse& response) {
        ++answers;
        if (response.content_type != "application/json" || response.body.empty()) return;
        if (is_rpc) {
          accepted &= CheckRpcAnswer(response.body);
          return;
        }
        Demand(CheckAnswer(response.body) == (response.status == 200), response.body);
        accepted &= response.status == 200;
      });
    } else {
      session.Handle(part, [&](const std::optional<std::string>& reply) {
        ++answers;
        if (reply) accepted &= CheckAnswer(*reply);
      });
    }
    loop.RunUntilAnswered(answers);
  }
  fleet.CheckStore();
  return accepted;
}

}  // namespace layoutenv::fuzz
