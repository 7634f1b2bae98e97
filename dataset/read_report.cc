#include "dataset/read_report.h"

#include <algorithm>
#include <iterator>

#include "common/core/text.h"
#include "dataset/formats/text_file.h"

namespace layoutenv {

std::string Problem::Text() const {
  std::vector<std::string_view> parts = {file, record, field, message};
  std::erase(parts, "");
  return Join(parts, ": ");
}

void ReadReport::Add(Cause cause, std::string_view file, std::string_view record, Error error) {
  ++(Skips(cause) ? skipped_ : warnings_);
  ProblemTally& tally = tallies_[static_cast<std::size_t>(cause)];
  Problem problem{cause, Printable(file), std::string(record), std::move(error.field),
                  std::move(error.message)};
  if (tally.count++ == 0) tally.first = problem;
  if (problems_.size() < kMaxListed) problems_.push_back(std::move(problem));
}

std::vector<ProblemTally> ReadReport::Tallies() const {
  std::vector<ProblemTally> found;
  std::ranges::copy_if(tallies_, std::back_inserter(found), &ProblemTally::count);
  return found;
}

Failure ReadReport::NothingUsable(std::string_view input) const {
  if (skipped_ == 0)
    return BadRequest("{} holds no layouts; {}", Printable(input), formats::kSampleAdvice);
  const auto skipping = std::span(tallies_).first(static_cast<std::size_t>(Cause::kSwappedCorners));
  const Problem& commonest = std::ranges::max_element(skipping, {}, &ProblemTally::count)->first;
  if (skipped_ == 1) return BadRequest("{}", commonest.Text());
  return BadRequest("none of {} records is usable; for one, {}", skipped_, commonest.Text());
}

}  // namespace layoutenv
