// An Action is what an agent sends, and an ActionSet says what it means. Each ruleset has one set,
// so the rest of the program carries actions without looking into them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/codec/codec.h"
#include "engine/scorer.h"

namespace layoutenv {

inline constexpr std::size_t kMaxEdits = 512;  // In one list.

// It is a plain value, and may be invalid.
struct Action {
  std::int64_t element_id = 0;
  std::string action = "NO_OP";
  std::string param = "NONE";
  std::string magnitude = "MEDIUM";
  codec::OtherFields others = {};  // The fields that only some ruleset's actions have.

  // Any index has an action: one out of range addresses an element that does not exist.
  static Action FromFlat(std::int64_t flat_index);
  // These make actions of standard-v2: a PLACE of the numbers that are given, and a LIST.
  static Action Place(int element, std::optional<double> cx, std::optional<double> cy,
                      std::optional<double> w = {}, std::optional<double> h = {});
  static Action List(const std::vector<Action>& edits);

  // Returns the action with a further field, such as `target_id` or `element_ids`.
  Action With(std::string name, const auto& value) && {
    others[std::move(name)] = {codec::Pack(value)};
    return std::move(*this);
  }

  bool operator==(const Action&) const = default;

  static void Fields(auto& self, auto& field) {
    LE_VISIT(element_id, action, param, magnitude);
    field.Others(self.others);
  }
};

// Fails if the action has a field that is neither a usual one nor among `own_fields`.
Result<> CheckFields(const Action& action, std::span<const std::string_view> own_fields);

// An action as a store keeps it: a number, or JSON.
using StoredAction = std::variant<std::int64_t, std::string>;

// Where an edit puts one element.
struct NewBox {
  int element = 0;
  Box box;
};

// What a valid action does.
struct Edit {
  std::vector<NewBox> boxes;
  bool ends_episode = false;
};

// Describes one kind of action to clients, in the reply to `info`.
struct ActionInfo {
  std::string action;
  std::vector<std::string> params = {};
  std::vector<std::string> magnitudes = {};  // Empty where the magnitude does not count.

  LE_FIELDS(action, params, magnitudes);
};

// A set is immutable, so any thread may call it.
class ActionSet {
 public:
  virtual ~ActionSet() = default;

  virtual std::vector<ActionInfo> Describe() const = 0;
  // The keys that Action::others may have. A request with any other is refused, and costs no step.
  virtual std::span<const std::string_view> own_fields() const { return {}; }

  // Returns what the action does to these boxes, or why it is invalid.
  virtual Result<Edit> Resolve(const Action& action, const Scene& scene,
                               std::span<const Box> boxes) const = 0;
  // Whether the two differ only in what they ignore. A resent step must have the same action.
  virtual bool AreSame(const Action& a, const Action& b) const = 0;
  // Returns the index by which arrays show the action, if it has one in a large enough layout.
  virtual std::optional<int> FlatIndexOf(const Action& action) const = 0;
  // Appends a short form that is safe to print, such as "MOVE 2 LEFT SMALL".
  virtual void AppendText(std::string& text, const Action& action) const = 0;

  // Load must give back the very action that Store was given, in every later release.
  virtual StoredAction Store(const Action& action) const = 0;
  virtual Result<Action> Load(const StoredAction& stored) const = 0;

  std::string Text(const Action& action) const {
    std::string text;
    AppendText(text, action);
    return text;
  }
};

}  // namespace layoutenv
