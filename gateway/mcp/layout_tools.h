// The tools that check and refine a user's layout. They run in the gateway, on a thread of their
// own, and read no file: the paths in a layout are ignored.
#pragma once

#include "gateway/mcp/tool_result.h"
#include "gateway/side_thread.h"

namespace layoutenv::mcp {

// Only the loop's thread may use it. The link must outlive it.
class LayoutTools {
 public:
  explicit LayoutTools(gateway::Link& link) : side_(link) {}

  // Each either returns an error, or makes sure that `answer` is called.
  Result<> Check(const codec::Value& arguments, const Answer& answer);
  Result<> Refine(const codec::Value& arguments, const Answer& answer);

 private:
  Result<> Submit(std::function<Result<ToolResult>()> tool, const Answer& answer);

  gateway::SideThread side_;
};

}  // namespace layoutenv::mcp
