#include "common/store/sqlite/step_queue.h"

#include <span>

namespace layoutenv::store::sqlite {
namespace {

constexpr std::size_t kRowsAtOnce = 16;
constexpr std::size_t kMostWaitingBytes = std::size_t{4} << 20U;

// SQLite gives a new row the key after the largest, and appends faster when it picks the key.
template <std::size_t kRows>
const char* InsertOf() {
  static const std::string sql = [] {
    std::string text = R"(
        INSERT OR FAIL INTO steps (episode, step, back, action, ending, reward, raw_reward, quality,
          overlap, boundary, occlusion, alignment, spacing, plausibility, note)
        VALUES )";
    for (std::size_t row = 0; row < kRows; ++row) {
      text.append(row == 0 ? "" : ", ").append("(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    }
    return text;
  }();
  return sql.c_str();
}

}  // namespace

Result<> StepQueue::Push(Head& head, const StepRecord& step) {
  const std::int64_t back = head.last == 0 ? 0 : last_key_ + 1 - head.last;
  const auto& m = step.score.metrics.values;
  rows_.emplace_back(head.episode, step.number, back, step.stored_action,
                     static_cast<int>(step.ending), step.reward, step.raw_reward,
                     step.score.quality, m[0], m[1], m[2], m[3], m[4], m[5], step.note);
  head.last = ++last_key_;
  const auto* text = std::get_if<std::string>(&step.stored_action);
  bytes_ += sizeof(Columns) + (text ? text->size() : 0) + (step.note ? step.note->size() : 0);
  return bytes_ > kMostWaitingBytes ? Flush() : Result<>();
}

Result<> StepQueue::Flush() {
  if (health_ && !rows_.empty()) health_ = Insert();
  rows_.clear();
  bytes_ = 0;
  return health_;
}

Result<> StepQueue::Insert() {
  // Otherwise each statement would commit by itself.
  LE_TRY(database_.CheckInTransaction());
  std::span<const Columns> rest = rows_;
  if (!std::exchange(table_ends_at_last_key_, true)) {
    LE_TRY(database_.Execute(
        "INSERT OR FAIL INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        last_key_ - std::ssize(rest) + 1, rest.front()));
    rest = rest.subspan(1);
  }
  for (; rest.size() >= kRowsAtOnce; rest = rest.subspan(kRowsAtOnce)) {
    LE_TRY(database_.Execute(InsertOf<kRowsAtOnce>(), rest.first(kRowsAtOnce)));
  }
  for (const Columns& row : rest) LE_TRY(database_.Execute(InsertOf<1>(), row));
  if (database_.last_key() == last_key_) return {};
  return database_.Damaged("something else has written to it");
}

}  // namespace layoutenv::store::sqlite
