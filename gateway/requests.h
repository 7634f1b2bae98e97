// What OpenEnv's clients send, as requests for the broker.
#pragma once

#include <optional>
#include <string>

#include "common/wire/requests.h"
#include "gateway/dataset_folders.h"
#include "gateway/json_reader.h"

namespace layoutenv::gateway {

// The options that carry over to a socket's later resets.
struct Habits {
  std::optional<Mode> mode;
  std::optional<bool> text_feedback;
  std::optional<bool> render;
};

// A reset: a new episode, or with `resume` one that exists.
struct Opening {
  wire::ResetRequest request;  // Without an id.
  std::optional<std::string> label;
  std::optional<std::string> resume;
  std::optional<std::string> image_path;  // The sample's background, as the client wrote it.
  Habits habits;                          // Those that hold after this reset.
  std::optional<std::string> idempotency_key = {};
};

// `options` may be nil. Unknown ones are ignored, unless they are nearly ours.
Result<Opening> ReadOpening(const codec::Value& options, const Habits& habits,
                            const DatasetFolders& folders);

struct Move {
  wire::SentAction action;
  std::optional<codec::Packed> note;  // The action's `metadata`.
};

// An action's fields, or its flat index.
Result<Move> ReadMove(const codec::Value& action);

}  // namespace layoutenv::gateway
