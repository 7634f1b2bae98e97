#include "cli/selection.h"

#include "cli/fleet.h"
#include "common/core/shard.h"

namespace layoutenv::cli {

void Selection::Declare(Command command) {
  DeclareStore(command, store);
  command.Value("--run", run, "Only episodes with this run label");
  command.Value("--agent", agent, "Only episodes with this agent label");
  command.Value("--task", task, "Only episodes of this task")
      .OneOf({"easy", "medium", "hard", "custom"});
}

Result<Recording> ReadRecording(const std::string& store, const std::string& episode_id) {
  const auto opened = LE_TRY(store::Store::Open(store));
  const auto shard = LE_TRY(opened->OpenReader(ShardOf(episode_id, opened->shard_count())));
  const std::optional<store::Head> head = LE_TRY(shard->Find(episode_id));
  if (!head) {
    return Fail(ErrorCode::kNotFound, "{} has no episode {}; `layoutenv episodes` lists them",
                store, Quote(episode_id));
  }
  SaliencyCache saliency;
  return Recording::Read(*shard, *head, saliency);
}

}  // namespace layoutenv::cli
