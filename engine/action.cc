#include "engine/action.h"

#include <algorithm>

namespace layoutenv {

Result<> CheckFields(const Action& action, std::span<const std::string_view> own_fields) {
  for (const auto& [name, value] : action.others) {
    if (std::ranges::find(own_fields, name) != own_fields.end()) continue;
    std::vector<std::string_view> known = codec::FieldNames(action);
    known.insert(known.end(), own_fields.begin(), own_fields.end());
    return codec::UnknownField(name, known);
  }
  return {};
}

}  // namespace layoutenv
