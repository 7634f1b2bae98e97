#include "gateway/mcp/tool_result.h"

#include "common/codec/json.h"

namespace layoutenv::mcp {
namespace {

std::string Explain(const Error& error) {
  // The fleet would advise a reset, which is no tool.
  if (error.code == ErrorCode::kEpisodeDone) return "the episode has ended; start begins another";
  if (!IsRetryable(error.code)) return error.Text();
  return error.Text() + ". Try again in a moment, but look before you repeat an edit.";
}

}  // namespace

std::string ToolJson(const Result<ToolResult>& result) {
  if (!result) {
    return ToolJson(ToolResult{.text = Explain(result.error()), .is_error = true});
  }
  std::string content = fmt::format(R"({{"type":"text","text":{}}})", codec::ToJson(result->text));
  if (const std::optional<std::string>& picture = result->picture) {
    constexpr std::string_view kStartOfJpeg = "/9j/";
    content += fmt::format(R"(,{{"type":"image","mimeType":"image/{}","data":"{}"}})",
                           picture->starts_with(kStartOfJpeg) ? "jpeg" : "png", *picture);
  }
  return fmt::format(R"({{"content":[{}],"isError":{},"resultType":"complete"}})", content,
                     result->is_error);
}

}  // namespace layoutenv::mcp
