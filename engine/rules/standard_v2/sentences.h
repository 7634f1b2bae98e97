// Puts rules and defects into words for language models. The sentences hold no text of a user's.
#pragma once

#include <optional>
#include <string>

#include "engine/brief.h"

namespace layoutenv::standard_v2 {

// Needs a rule with its defaults filled in, of a layout with that many elements.
std::string SentenceOf(const Rule& rule, std::size_t elements);

// Sets the defect's text from its other members. `value` is that of the constraint, if it is out of
// its range.
void WriteSentence(Defect& defect, const Rule& rule, std::optional<double> value);

}  // namespace layoutenv::standard_v2
