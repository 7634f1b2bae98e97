// Carries out OpenEnv's operations (reset, step, state and grade) by sending requests to the
// broker. WebSocket sessions and HTTP routes share one instance, on the gateway's thread.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <unordered_map>

#include "common/core/lru_cache.h"
#include "gateway/link.h"
#include "gateway/placement.h"
#include "gateway/replies.h"
#include "gateway/requests.h"
#include "gateway/step_batcher.h"

namespace layoutenv::gateway {

// The episodes themselves are in the store. A restart of the gateway loses only their `image_path`,
// and which episode a label last named. The links must outlive this.
class Episodes {
 public:
  // Gets the reply's JSON, once. A cursor that is passed with it must live until then.
  using Done = std::function<void(Result<std::string> json)>;

  // Workers divide their time between connections. Cheap requests therefore use `quick_link`, where
  // they never queue behind pictures and large layouts.
  Episodes(Link& link, Link& quick_link, DatasetFolders folders)
      : link_(link), placement_(quick_link), batcher_(quick_link), folders_(std::move(folders)) {}

  const DatasetFolders& folders() const { return folders_; }

  // Begins or resumes an episode. The cursor moves to it on success only.
  void Open(ParsedReset parsed, Cursor& cursor, Done done);
  // Takes the cursor's step, and moves the cursor on.
  void Step(ParsedAction move, Cursor& cursor, Done done);
  // Takes whichever step is next, after any earlier such calls for the episode.
  void StepNext(ParsedAction move, Cursor& cursor, Done done);
  void State(const Cursor& cursor, Done done);
  void Grade(const Cursor& cursor, Done done);

  // Returns a cursor at the start of the episode with that id, or else the latest with that label.
  Cursor Find(const std::string& name);

 private:
  // A call of StepNext.
  struct Turn {
    ParsedAction move;
    Cursor* cursor;
    Done done;
  };

  void Resume(const Cursor& start, Cursor& cursor, const Done& done);
  void RepeatLastStep(const Cursor& reached, const Link::Handler& handler);
  void Remember(const Cursor& cursor);
  void Take(Turn& turn);
  void Finish(const Turn& turn, Result<std::string> json);

  Link& link_;
  Placement placement_;
  StepBatcher batcher_;
  DatasetFolders folders_;
  // By id, of the episodes that have a label or an image path.
  LruCache<Cursor> starts_{std::size_t{16} << 20U};
  LruCache<std::string> ids_by_label_{std::size_t{8} << 20U};
  // The waiting calls of StepNext, by episode. The first of each queue is under way.
  std::unordered_map<std::string, std::deque<Turn>> turns_;
};

}  // namespace layoutenv::gateway
