// Declares the flags with which offline commands choose stored episodes.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "analysis/archive.h"
#include "cli/command.h"

namespace layoutenv::cli {

struct Selection {
  std::string store{store::kDefaultLocation};
  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::optional<std::string> task;
  std::optional<std::string> played_under;  // The rules. `--rules` means those to score by.
  std::optional<std::string> outcome;
  std::optional<std::string> since;
  std::optional<std::string> until;

  void Declare(Command command);
  // Leaves out --run, for a command that names its runs in another way.
  void DeclareAllButRun(Command command);
  bool is_everything() const {
    return !run && !agent && !task && !played_under && !outcome && !since && !until;
  }
  // Needs values that passed the flags' checks. Ages count back from the call.
  store::Filter ToFilter() const;

  // The archive reports damage on standard error. End the command with Archive::CheckWhole.
  Result<std::unique_ptr<analysis::Archive>> Open() const;
};

// Declares --by, and checks that ParseGrouping accepts its value.
Option DeclareGrouping(Command command, std::optional<std::string>& by, const std::string& help);
// Declares --rules, and checks that FindRuleset accepts its value.
void DeclareRescoring(Command command, std::optional<std::string>& rules);

}  // namespace layoutenv::cli
