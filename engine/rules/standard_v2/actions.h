// The actions of standard-v2: the five discrete ones, PLACE, ALIGN to a target, edits of several
// elements as one, and a LIST of edits.
#pragma once

#include "engine/rules/discrete_actions.h"

namespace layoutenv::standard_v2 {

class DesignerActions final : public DiscreteActions {
 public:
  std::vector<ActionInfo> Describe() const override;
  std::span<const std::string_view> own_fields() const override;
  Result<Edit> Resolve(const Action& action, const Scene& scene,
                       std::span<const Box> boxes) const override;
  void AppendText(std::string& text, const Action& action) const override;
};

}  // namespace layoutenv::standard_v2
