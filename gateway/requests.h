// Translates the resets and actions that OpenEnv's clients send into requests for the broker.
#pragma once

#include <optional>
#include <string>

#include "common/codec/json.h"
#include "common/wire/requests.h"
#include "gateway/dataset_folders.h"
#include "gateway/limits.h"

namespace layoutenv::gateway {

inline constexpr codec::JsonOptions kClientJson = {kMaxJsonValues};

// The options that carry over to a socket's later resets.
struct CarriedOptions {
  std::optional<Mode> mode;
  std::optional<bool> text_feedback;
  std::optional<bool> render;
};

// A reset: a new episode, or with `resume` one that exists.
struct ParsedReset {
  wire::ResetRequest request;  // Without an id.
  std::optional<std::string> label;
  std::optional<std::string> resume;
  std::optional<std::string> image_path;  // The sample's background, as the client wrote it.
  CarriedOptions carried;                 // Those in force after this reset.
  std::optional<std::string> idempotency_key = {};
};

// Fails if the sample or one of its elements has a key that looks misspelt.
Result<> CheckSampleKeys(const codec::Value& sample);

// `options` may be nil. Unknown options are ignored, unless they look like misspelt ones.
Result<ParsedReset> ReadReset(const codec::Value& options, const CarriedOptions& carried,
                              const DatasetFolders& folders);

struct ParsedAction {
  wire::SentAction action;
  std::optional<codec::Packed> note;  // The action's `metadata`.
};

// An action's fields, or its flat index.
Result<ParsedAction> ReadAction(const codec::Value& action);

}  // namespace layoutenv::gateway
