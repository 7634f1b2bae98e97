#include "engine/action.h"

#include <algorithm>

namespace layoutenv {

Action Action::Place(int element, std::optional<double> cx, std::optional<double> cy,
                     std::optional<double> w, std::optional<double> h) {
  Action action{element, "PLACE"};
  for (const auto& [name, number] : {std::pair("cx", cx), {"cy", cy}, {"w", w}, {"h", h}}) {
    if (number) action.others[name] = {codec::Pack(*number)};
  }
  return action;
}

Action Action::List(const std::vector<Action>& edits) {
  return Action{0, "LIST"}.With("edits", edits);
}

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
