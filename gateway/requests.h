// What OpenEnv's clients send, as requests for the broker.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/wire/requests.h"

namespace layoutenv::gateway {

// Holds one parsed JSON text.
class JsonReader {
 public:
  // The value is valid until the next call.
  Result<codec::Value> Read(std::string_view json);

 private:
  std::string packed_;
  codec::Parser parser_{std::size_t{1} << 19U};
};

// Spells a client's folder so that workers find it. Reads the disk only when it is made: what a
// path may reach is for the workers to decide.
class DatasetFolders {
 public:
  // The fleet's --dataset arguments, as far as they are known here.
  explicit DatasetFolders(const std::vector<std::filesystem::path>& datasets);

  // The real path of a folder that, seen from the working directory, is in a dataset's. Any other
  // stays as it is, and workers look for it inside each dataset's folder.
  std::filesystem::path Resolve(const std::filesystem::path& folder) const;

 private:
  struct Folder {
    std::filesystem::path given;
    std::filesystem::path real;
  };

  std::filesystem::path working_directory_;
  std::vector<Folder> folders_;
};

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
};

// `options` may be nil. Unknown ones are ignored.
Result<Opening> ReadOpening(const codec::Value& options, const Habits& habits,
                            const DatasetFolders& folders);

struct Move {
  wire::SentAction action;
  std::optional<codec::Packed> note;  // The action's `metadata`.
};

// An action's fields, or its flat index.
Result<Move> ReadMove(const codec::Value& action);

}  // namespace layoutenv::gateway
