#include "cli/command.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "cli/exit_status.h"
#include "common/core/log.h"
#include "common/core/version.h"

namespace layoutenv::cli {
namespace {

// Carries a command's error out through CLI11's parse.
struct CommandFailed : std::runtime_error {
  using runtime_error::runtime_error;
};

template <class T>
constexpr bool kIsList = false;
template <class T>
constexpr bool kIsList<std::vector<T>> = true;

template <class T>
constexpr bool kIsUnsigned =
    std::is_same_v<T, std::uint64_t> || std::is_same_v<T, std::optional<std::uint64_t>>;

// Good also when the parse has failed, and no flag has been given its value.
bool AsksForJsonLog(const CLI::App& app) {
  return std::ranges::any_of(app.get_subcommands(), [](const CLI::App* command) {
    const CLI::Option* option = command->get_option_no_throw("--log-format");
    if (option == nullptr) return false;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has started.
    const char* asked = std::getenv(option->get_envname().c_str());
    if (!option->results().empty()) asked = option->results().back().c_str();
    return asked != nullptr && asked == Name(log::Format::kJson);
  });
}

// CLI11 would read and check the variables of every command. So each command learns of its own only
// when it is chosen.
void DeferEnvironment(CLI::App& parent) {
  for (CLI::App* command : parent.get_subcommands({})) {
    std::vector<std::pair<CLI::Option*, std::string>> variables;
    for (CLI::Option* option : command->get_options()) {
      variables.emplace_back(option, option->get_envname());
      option->envname("");
    }
    command->preparse_callback([variables](std::size_t) {
      for (const auto& [option, name] : variables) option->envname(name);
    });
    DeferEnvironment(*command);
  }
}

// From 2.4 on, CLI11 passes over a variable whose value it finds wrong, and uses the default.
void RefuseIgnoredVariables(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): we never set any.
    const char* value = std::getenv(option->get_envname().c_str());
    if (value == nullptr || *value == '\0' || option->count() > 0) continue;
    option->add_result(value)->run_callback();
  }
}

bool AsksForHelp(const CLI::App& app) {
  const auto asks = [](const CLI::App* command) { return AsksForHelp(*command); };
  return app.get_help_ptr()->count() > 0 || std::ranges::any_of(app.get_subcommands(), asks);
}

// CLI11's complaints name only the flag, which the user may never have typed.
void BlameVariables(const CLI::App& parent, std::string_view complaint) {
  for (const CLI::App* command : parent.get_subcommands()) {
    for (const CLI::Option* option : command->get_options()) {
      // NOLINTNEXTLINE(concurrency-mt-unsafe): we never set any.
      const char* value = std::getenv(option->get_envname().c_str());
      if (value != nullptr && option->results() == std::vector<std::string>{value} &&
          complaint.find(option->get_name()) != std::string_view::npos) {
        fmt::print(stderr, "{} is set by {}.\n", option->get_name(), option->get_envname());
      }
    }
    BlameVariables(*command, complaint);
  }
}

// Where the last command that was understood needs another after it, names those that can follow.
std::optional<std::string> MissingCommand(const CLI::App& parent) {
  if (!parent.get_subcommands().empty()) return MissingCommand(*parent.get_subcommands().front());
  std::vector<std::string> names;
  for (const CLI::App* command : parent.get_subcommands({})) names.push_back(command->get_name());
  const std::vector<std::string> words = parent.remaining();
  if (names.empty() || (!words.empty() && words.front().starts_with('-'))) return std::nullopt;
  return fmt::format(
      "{}; choose one of {}",
      words.empty() ? "a command is missing" : Quote(words.front()) + " is no command",
      Join(names));
}

// What follows an unknown flag, such as --token, may be a secret, so only the flag is named.
std::string Complaint(const CLI::App& app, const CLI::ParseError& error) {
  if (std::optional<std::string> missing = MissingCommand(app)) return *std::move(missing);
  if (dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr) {
    const std::string_view said = error.what();
    const std::string flag(said.substr(0, said.find(':')));
    if (said.ends_with(" missing")) return flag + " needs a value";
    if (said.find("At Most 1 ") != std::string_view::npos) return flag + " may be given only once";
  }
  if (dynamic_cast<const CLI::ExtrasError*>(&error) == nullptr) return error.what();
  std::vector<std::string> flags;
  for (const std::string& word : app.remaining(true)) {
    if (word.starts_with("--") && word != "--") flags.push_back(word.substr(0, word.find('=')));
  }
  return flags.empty() ? error.what() : CLI::ExtrasError(flags).what();
}

bool FlushResults() {
  if (std::fflush(stdout) == 0) return true;
  log::Fatal("cannot write the results: " + SystemMessage(errno));
  return false;
}

}  // namespace

Result<std::int64_t> ParseSize(const std::string& given) {
  std::map<std::string, double> units;
  for (int power = 1; const std::string prefix : {"k", "m", "g", "t"}) {
    units[prefix] = units[prefix + "b"] = std::pow(1000, power);
    units[prefix + "ib"] = std::pow(1024, power++);
  }
  using Reader = CLI::AsNumberWithUnit;
  std::string text = AsciiLower(given);
  double bytes = 0;
  try {
    // This replaces the text by the number of bytes.
    if (Reader(units, Reader::UNIT_REQUIRED)(text).empty()) CLI::detail::lexical_cast(text, bytes);
  } catch (const CLI::ValidationError&) {
    bytes = 0;
  }
  if (bytes >= 1e6 && bytes <= 1e18) return std::llround(bytes);
  return BadRequest("{} is not a size of 1MB or more, such as 500MB, 20GB or 1.5TiB", Quote(given));
}

Option Option::Required() const { return Option(option_->required()); }

Option Option::Range(double least, double most) const {
  return Check([=](const std::string& text) -> Result<> {
    double value = 0;
    if (CLI::detail::lexical_cast(text, value) && value >= least && value <= most) return {};
    return BadRequest("{} is not a number from {} to {}", Quote(text), least, most);
  });
}

Option Option::OneOf(const std::vector<std::string>& choices) const {
  option_->type_name(Join(choices, "|"));
  return Check([choices](const std::string& text) -> Result<> {
    if (std::ranges::find(choices, text) != choices.end()) return {};
    return BadRequest("{} is not one of {}", Quote(text), Join(choices));
  });
}

Option Option::Check(std::function<Result<>(const std::string&)> check) const {
  return Option(option_->check([check = std::move(check)](const std::string& text) {
    const Result<> checked = check(text);
    return checked ? std::string() : checked.error().Text();
  }));
}

Option Option::Excludes(Option other) const { return Option(option_->excludes(other.option_)); }

Option Option::FromEnvironment() const {
  std::string name = "LAYOUTENV_";
  for (const char c : option_->get_lnames().front()) {
    name += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  }
  return Option(option_->envname(name));
}

Command Command::Add(const std::string& name, const std::string& help) const {
  return Command(app_->add_subcommand(name, help));
}

Command Command::AddGroup(const std::string& name, const std::string& help) const {
  return Command(app_->add_subcommand(name, help)->require_subcommand(1));
}

template <class T>
Option Command::Value(const std::string& name, T& value, const std::string& help) const {
  CLI::Option* option = app_->add_option(name, value, help);
  if constexpr (kIsList<T>) {
    // One value for each use of a flag, so that it cannot swallow a positional argument.
    if (name.starts_with('-')) option->allow_extra_args(false);
  } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
    option->type_name("PATH")->default_str(value.string());
  } else if constexpr (!requires { value.has_value(); }) {
    option->capture_default_str();
  }
  if constexpr (kIsUnsigned<T>) Option(option).Range(0, 0x1p53 - 1);
  return Option(option);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define LE_OPTION_TYPE(T) \
  template Option Command::Value(const std::string&, T&, const std::string&) const
LE_OPTION_TYPE(int);
LE_OPTION_TYPE(std::int64_t);
LE_OPTION_TYPE(std::uint64_t);
LE_OPTION_TYPE(double);
LE_OPTION_TYPE(std::string);
LE_OPTION_TYPE(std::filesystem::path);
LE_OPTION_TYPE(std::optional<int>);
LE_OPTION_TYPE(std::optional<std::int64_t>);
LE_OPTION_TYPE(std::optional<std::uint64_t>);
LE_OPTION_TYPE(std::optional<double>);
LE_OPTION_TYPE(std::optional<std::string>);
LE_OPTION_TYPE(std::optional<std::filesystem::path>);
LE_OPTION_TYPE(std::vector<std::string>);
LE_OPTION_TYPE(std::vector<std::filesystem::path>);
#undef LE_OPTION_TYPE
// NOLINTEND(bugprone-macro-parentheses)

Option Command::Choice(const std::string& name, const std::vector<std::string>& choices,
                       const std::string& preset, const std::string& help,
                       const std::function<void(const std::string&)>& set) const {
  return Option(app_->add_option_function(name, set, help)->default_str(preset)).OneOf(choices);
}

Option Command::Flag(const std::string& name, bool& value, const std::string& help) const {
  return Option(app_->add_flag(name, value, help));
}

void Command::SetAction(std::function<Result<>()> action) const {
  app_->callback([app = app_, action = std::move(action)] {
    RefuseIgnoredVariables(*app);
    if (const Result<> result = action(); !result) throw CommandFailed(result.error().Text());
  });
}

int RunProgram(int argc, char** argv, void (*declare)(Command program)) {
  CLI::App app("LayoutEnv: a reinforcement-learning environment for tidying layouts", "layoutenv");
  app.set_version_flag("--version", fmt::format("layoutenv {}", Version()));
  app.require_subcommand(0, 1);
  log::Configure("layoutenv", log::Level::kWarning);
  try {
    declare(Command(&app));
    DeferEnvironment(app);
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      fmt::print(stderr, "{}", app.help());
      return kExitUsage;
    }
    return FlushResults() ? 0 : kExitFailed;
  } catch (const PartialResults& partial) {
    if (!FlushResults()) return kExitFailed;
    log::Fatal(partial.what());
    return kExitPartial;
  } catch (const WrongUsage& usage) {
    log::Fatal(usage.what());
    return kExitUsage;
  } catch (const CLI::ParseError& error) {
    // CLI11 checks the variables before it looks for --help.
    if (AsksForHelp(app)) return app.exit(CLI::CallForHelp());
    if (error.get_exit_code() == 0) return app.exit(error);
    const bool json = AsksForJsonLog(app);
    if (json) log::Configure("layoutenv", log::Level::kWarning, log::Format::kJson);
    log::Fatal(Complaint(app, error));
    if (json) return kExitUsage;
    fmt::print(stderr, "Run with --help for more information.\n");
    BlameVariables(app, error.what());
    return kExitUsage;
  } catch (const std::exception& error) {
    log::Fatal(error.what());
    return kExitFailed;
  }
}

}  // namespace layoutenv::cli
