// Lets commands declare themselves and their flags. CLI11 does the parsing; it is slow to compile,
// so only command.cc includes it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/core/error.h"
#include "common/core/names.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace layoutenv::cli {

// A handle with which to constrain an option. It is valid until RunProgram returns.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option Required() const;
  // Both bounds are inclusive.
  Option Range(double least, double most) const;
  Option OneOf(const std::vector<std::string>& choices) const;
  // A failed check ends the program with kExitUsage.
  Option Check(std::function<Result<>(const std::string&)> check) const;
  Option Excludes(Option other) const;
  // Also reads the option from the environment, such as --worker-bind from LAYOUTENV_WORKER_BIND.
  Option FromEnvironment() const;

 private:
  friend class Command;
  CLI::Option* option_;
};

// A handle to the program or to one of its commands. It is valid until RunProgram returns.
class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  Command Add(const std::string& name, const std::string& help) const;
  // Adds a command that only holds other commands.
  Command AddGroup(const std::string& name, const std::string& help) const;

  // `name` is "--flag", "-f,--flag", or a bare word for a positional argument. `value` holds the
  // default, and must live as long as the command. T is int, int64_t, uint64_t, double, string or
  // path; an optional of one of those; or a vector of double, string or path.
  template <class T>
  Option Value(const std::string& name, T& value, const std::string& help) const;

  template <NamedEnum E>
  Option Value(const std::string& name, E& value, const std::string& help) const {
    const auto names = Names(value);
    return Choice(name, {names.begin(), names.end()}, std::string(Name(value)), help,
                  [&value](const std::string& given) { value = ParseName<E>(given).value(); });
  }
  template <NamedEnum E>
  Option Value(const std::string& name, std::optional<E>& value, const std::string& help) const {
    const auto names = Names(E{});
    return Choice(name, {names.begin(), names.end()}, "", help,
                  [&value](const std::string& given) { value = ParseName<E>(given).value(); });
  }

  Option Flag(const std::string& name, bool& value, const std::string& help) const;
  Option Json(bool& value) const { return Flag("--json", value, "Print the results as JSON"); }

  // Makes `run` the command's action, and returns the options that it will get. An error from it
  // is printed, and the program exits with kExitFailed.
  template <class Options>
  Options& Runs(Result<> (*run)(const Options&)) const {
    auto options = std::make_shared<Options>();
    SetAction([run, options] { return run(*options); });
    return *options;
  }

 private:
  Option Choice(const std::string& name, const std::vector<std::string>& choices,
                const std::string& preset, const std::string& help,
                const std::function<void(const std::string&)>& set) const;
  void SetAction(std::function<Result<>()> action) const;

  CLI::App* app_;
};

// Reads a number of bytes with its unit, such as "500MB", "1.5 TB" or "20GiB".
Result<std::int64_t> ParseSize(const std::string& given);

// Declares the commands, runs the one that the arguments name, and returns the exit status.
int RunProgram(int argc, char** argv, void (*declare)(Command program));

}  // namespace layoutenv::cli
