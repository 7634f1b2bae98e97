// What a tool gives back to a model: a text, and perhaps a picture.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/core/error.h"
#include "engine/picture_options.h"

namespace layoutenv::mcp {

// How the tools draw a layout, unless its episode has a picture of its own.
inline constexpr PictureOptions kToolPicture = {.size = 768, .style = PictureStyle::kMarked};

struct ToolResult {
  std::string text;
  std::optional<std::string> picture = {};  // A PNG or JPEG file, in base64.
  bool is_error = false;
};

// Returns MCP's CallToolResult. A failure becomes a result too, so that the model reads its cause.
std::string ToolJson(const Result<ToolResult>& result);

// Takes what ToolJson returned. Call it exactly once, on the loop's thread.
using Answer = std::function<void(std::string_view json)>;

}  // namespace layoutenv::mcp
