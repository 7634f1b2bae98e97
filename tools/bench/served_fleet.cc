#include "tools/bench/served_fleet.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "common/codec/codec.h"
#include "common/codec/json.h"
#include "tools/bench/process_usage.h"

namespace layoutenv::bench {
namespace {

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

Result<Pipe> OpenPipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return Fail(ErrorCode::kUnavailable, "cannot open a pipe: {}", SystemMessage(errno));
  }
  return Pipe{Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<char*> Pointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& string : strings) pointers.push_back(string.data());
  pointers.push_back(nullptr);
  return pointers;
}

struct Addresses {
  std::string endpoint;

  static void Fields(auto& self, auto& field) { field.Required("endpoint", self.endpoint); }
};

}  // namespace

Result<std::unique_ptr<ServedFleet>> ServedFleet::Start(const std::string& store,
                                                        std::vector<std::string> flags) {
  std::error_code unknown;
  const std::string program = std::filesystem::read_symlink("/proc/self/exe", unknown);
  flags.insert(flags.begin(), {program, "serve", "--bind=tcp://127.0.0.1:*", "--http=127.0.0.1:0",
                               "--json", "--quiet", "--until-stdin-closes"});
  // A store's URL may hold a password, and any user can read a process's arguments.
  std::vector<std::string> variables = {"LAYOUTENV_STORE=" + store};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("LAYOUTENV_")) variables.emplace_back(*variable);
  }

  auto fleet = std::make_unique<ServedFleet>();
  const Clock::time_point started = Clock::now();
  {
    Pipe input = LE_TRY(OpenPipe());
    Pipe output = LE_TRY(OpenPipe());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.reading.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.writing.get(), STDOUT_FILENO);
    // In a group of its own, Ctrl-C does not stop it under a measurement.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawn(&fleet->pid_, "/proc/self/exe", &actions, &attributes,
                                  Pointers(flags).data(), Pointers(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
      return Fail(ErrorCode::kUnavailable, "cannot start a fleet: {}", SystemMessage(error));
    }
    fleet->input_ = std::move(input.writing);
    fleet->output_ = std::move(output.reading);
  }
  std::string line;
  for (char next = 0; next != '\n'; line += next) {
    if (read(fleet->output_.get(), &next, 1) != 1) {
      return Fail(ErrorCode::kUnavailable, "the fleet ended before it was ready");
    }
  }
  fleet->time_to_ready_ = Clock::now() - started;
  fleet->endpoint_ = LE_TRY(codec::FromJson<Addresses>(line)).endpoint;
  fleet->processes_ = WithChildren(fleet->pid_);
  return fleet;
}

ServedFleet::~ServedFleet() {
  input_ = Descriptor();
  if (pid_ > 0) waitpid(pid_, nullptr, 0);
}

Seconds ServedFleet::CpuTime() const {
  Seconds used{};
  for (const pid_t pid : processes_) used += CpuTimeOf(pid).value_or(Seconds());
  return used;
}

Result<double> ServedFleet::ResidentMegabytes() const {
  double sum = 0;
  for (const pid_t pid : processes_) {
    const std::optional<double> megabytes = ResidentMegabytesOf(pid);
    if (!megabytes) {
      return Fail(ErrorCode::kUnavailable,
                  "process {} of the fleet ended while it was measured; is there enough memory?",
                  pid);
    }
    sum += *megabytes;
  }
  return sum;
}

}  // namespace layoutenv::bench
