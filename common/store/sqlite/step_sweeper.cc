#include "common/store/sqlite/step_sweeper.h"

#include <algorithm>
#include <utility>

namespace layoutenv::store::sqlite {
namespace {

constexpr std::int64_t kRowsAtATime = 16'384;
// Enough for 5,000 episodes of 100 steps that are played side by side in one shard.
constexpr std::int64_t kLongestDistance = 500'000;

}  // namespace

StepSweeper::StepSweeper(Database& database) : database_(database) {
  // With a subquery in its place, SQLite would go through the rows twice.
  const auto is_gone = [](sqlite3_context* context, int, sqlite3_value** arguments) {
    auto* const sweeper = static_cast<StepSweeper*>(sqlite3_user_data(context));
    sqlite3_result_int(context, sweeper->IsGone(sqlite3_value_int64(arguments[0])));
  };
  sqlite3_create_function(database.handle(), "is_gone", 1, SQLITE_UTF8 | SQLITE_DIRECTONLY, this,
                          is_gone, nullptr, nullptr);
}

bool StepSweeper::IsGone(std::int64_t episode) {
  const auto [known, is_new] = is_gone_.try_emplace(episode);
  if (is_new) {
    const auto found = database_.Select<int>("SELECT 1 FROM episodes WHERE key = ?", episode);
    known->second = found && !*found;
  }
  return known->second;
}

void StepSweeper::NotePace(std::int64_t last_step) {
  const std::int64_t added = last_step - std::min(std::exchange(last_step_, last_step), last_step);
  recent_steps_ = 0.99 * recent_steps_ + static_cast<double>(added);
}

Result<bool> StepSweeper::IsDue() {
  std::int64_t deleted = 0;
  std::int64_t loose = 0;
  std::optional<std::int64_t> first_ending;
  const auto keep = [&](Row& row) {
    row.Read(deleted, loose, first_ending);
    return Result<>();
  };
  LE_TRY(database_.Query(R"(
      SELECT steps, loose_steps, (SELECT min(last) FROM heads WHERE ending != 0)
      FROM deleted WHERE loose_steps > 0)",
                         keep));
  if (loose == 0) return false;
  // Every episode that ended before this step is gone. The distance costs at most a third of what
  // is kept after it.
  const std::int64_t gone_up_to = first_ending.value_or(last_step_);
  const std::int64_t distance = std::min(
      {static_cast<std::int64_t>(recent_steps_), (last_step_ - gone_up_to) / 3, kLongestDistance});
  goal_ = gone_up_to - distance;
  if (goal_ - position_ > std::min(distance / 8, kRowsAtATime)) return true;
  // The rows that were left may be loose by now. Looking at them again waits until half as many
  // steps have been deleted, so that abandoned episodes cannot slow the shard down. It must be less
  // than as many: among long episodes, rows are left as fast as steps are deleted.
  if (rows_left_ == 0 || deleted - deleted_at_start_ < std::max(rows_left_ / 2, distance))
    return false;
  deleted_at_start_ = deleted;
  StartOver();
  return true;
}

Result<> StepSweeper::Sweep() {
  if (!LE_TRY(IsDue())) return {};
  std::int64_t rows = 0;
  std::optional<std::int64_t> last;
  const auto keep = [&](Row& row) {
    row.Read(rows, last);
    return Result<>();
  };
  LE_TRY(database_.Query(R"(
      SELECT count(*), max(key)
      FROM (SELECT key FROM steps WHERE key > ? AND key <= ? ORDER BY key LIMIT ?))",
                         keep, position_, goal_, kRowsAtATime));
  const std::int64_t end = rows == kRowsAtATime ? *last : goal_;
  is_gone_.clear();
  LE_TRY(database_.Execute("DELETE FROM steps WHERE key > ? AND key <= ? AND is_gone(episode)",
                           position_, end));
  const int swept = sqlite3_changes(database_.handle());
  position_ = end;
  rows_left_ += rows - swept;
  return database_.Execute("UPDATE deleted SET loose_steps = loose_steps - ?", swept);
}

}  // namespace layoutenv::store::sqlite
