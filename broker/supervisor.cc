#include "broker/supervisor.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <thread>

#include "common/core/log.h"

namespace layoutenv::broker {

using namespace std::chrono_literals;

namespace {

std::vector<std::string> WithOwnEnvironment(const std::vector<std::string>& variables) {
  std::vector<std::string> all = variables;
  for (char** next = environ; *next != nullptr; ++next) {
    const std::string_view own = *next;
    const std::string_view name = own.substr(0, own.find('=') + 1);
    const auto replaces = [&](const std::string& variable) { return variable.starts_with(name); };
    if (std::ranges::none_of(variables, replaces)) all.emplace_back(own);
  }
  return all;
}

std::vector<char*> NullTerminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& s) { return s.data(); });
  return pointers;
}

}  // namespace

Supervisor::Supervisor(std::vector<std::string> arguments,
                       const std::vector<std::string>& variables, int count)
    : arguments_(std::move(arguments)),
      environment_(WithOwnEnvironment(variables)),
      children_(count) {
  arguments_.insert(arguments_.begin(), std::filesystem::read_symlink("/proc/self/exe"));
}

Supervisor::~Supervisor() {
  for (const Child& child : children_) {
    if (child.pid > 0) kill(child.pid, SIGTERM);
  }
  const auto deadline = Clock::now() + 800ms;
  for (const Child& child : children_) {
    while (child.pid > 0 && waitpid(child.pid, nullptr, WNOHANG) == 0) {
      if (Clock::now() > deadline) kill(child.pid, SIGKILL);
      std::this_thread::sleep_for(2ms);
    }
  }
}

Result<> Supervisor::StartMissing(bool fleet_was_ready) {
  const auto now = Clock::now();
  for (Child& child : children_) {
    int status = 0;
    if (child.pid > 0 && waitpid(child.pid, &status, WNOHANG) != 0) {
      const pid_t pid = std::exchange(child.pid, 0);
      const bool gave_up = WIFEXITED(status) && WEXITSTATUS(status) != 0;
      if (gave_up && !fleet_was_ready) {
        return Fail(ErrorCode::kUnavailable, "a worker could not start; its own message is above");
      }
      log::Warning("worker {} ended with {} {}; starting another", pid,
                   WIFEXITED(status) ? "status" : "signal",
                   WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
      child.pause = gave_up ? std::min<Clock::duration>(2 * child.pause + 200ms, 10s) : 0s;
    }
    if (child.pid <= 0 && now >= child.started + child.pause) {
      child.started = now;
      child.pid = Spawn();
    }
  }
  return {};
}

void Supervisor::Kill(pid_t pid) {
  if (pid > 0 && std::ranges::count(children_, pid, &Child::pid) > 0) kill(pid, SIGKILL);
}

pid_t Supervisor::Spawn() {
  const std::vector<char*> argv = NullTerminated(arguments_);
  const std::vector<char*> environment = NullTerminated(environment_);
  const pid_t parent = getpid();
  const pid_t pid = fork();
  if (pid < 0) log::Error("cannot start a worker: {}", SystemMessage(errno));
  if (pid != 0) return pid;

  // Other threads may hold locks, so only async-signal-safe calls from here on.
  std::signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() == parent) {
    execve(argv[0], argv.data(), environment.data());
    // The program's file has been removed; the running image is still there.
    execve("/proc/self/exe", argv.data(), environment.data());
  }
  _exit(127);
}

}  // namespace layoutenv::broker
