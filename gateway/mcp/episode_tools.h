// The tools that play an episode. They are ordinary requests to the fleet, which enforces its
// limits, stores the episode, and leaves out what the episode hides.
#pragma once

#include <cstdint>
#include <memory>

#include "gateway/episodes.h"
#include "gateway/mcp/tool_result.h"

namespace layoutenv::mcp {

// Only the loop's thread may use it. What the constructor takes must outlive it.
class EpisodeTools {
 public:
  EpisodeTools(gateway::Episodes& episodes, gateway::Link& link)
      : episodes_(episodes), link_(link) {}

  // Each either returns an error, or makes sure that `answer` is called.
  Result<> Start(const codec::Value& arguments, const Answer& answer);
  Result<> Look(const codec::Value& arguments, const Answer& answer);
  Result<> Edit(const codec::Value& arguments, const Answer& answer);
  Result<> Finish(const codec::Value& arguments, const Answer& answer);

 private:
  using SharedCursor = std::shared_ptr<gateway::Cursor>;
  enum class Occasion : std::uint8_t { kStart, kLook, kEdit, kFinish };

  // Asks for the episode as it stands. Without a `picture` it has the episode's own, or else one
  // that is drawn for this call, where the episode allows that.
  void Fetch(const SharedCursor& cursor, std::optional<PictureChoice> picture,
             const gateway::Episodes::Done& done);
  // Returns a function that answers with the fleet's reply in words. It keeps the cursor alive.
  gateway::Episodes::Done Report(Occasion occasion, const SharedCursor& cursor,
                                 const Answer& answer);

  gateway::Episodes& episodes_;
  gateway::Link& link_;
};

}  // namespace layoutenv::mcp
