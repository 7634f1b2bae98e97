// Helpers of Client and Batch that make a request safe to resend. They fix its episode ids before
// it is first sent, and name its lanes: the episodes in whose order it must keep its place.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/core/random.h"
#include "common/wire/requests.h"

namespace layoutenv::client::internal {

// With the id drawn here, a resent request cannot begin a second episode.
template <class Request>
void DrawMissingId(Request& request) {
  if constexpr (Request::kOp == wire::Op::kReset) {
    if (!request.episode_id) request.episode_id = DrawId();
  } else if constexpr (Request::kOp == wire::Op::kFork) {
    if (!request.new_episode_id) {
      request.new_episode_id = transport::DrawSiblingId(request.episode_id);
    }
  }
}

// Moves the ids of the episodes that the request touches out of it. Call DrawMissingId first.
template <class Request>
std::vector<std::string> TakeLanes(Request& request) {
  std::vector<std::string> lanes;
  if constexpr (Request::kOp == wire::Op::kReset) {
    lanes.push_back(std::move(*request.episode_id));
  } else if constexpr (Request::kOp == wire::Op::kPacked) {
    lanes = std::move(request.episode_ids);
  } else if constexpr (requires { request.episode_id; }) {
    lanes.push_back(std::move(request.episode_id));
  }
  if constexpr (Request::kOp == wire::Op::kFork) {
    lanes.push_back(std::move(*request.new_episode_id));
  }
  return lanes;
}

}  // namespace layoutenv::client::internal
