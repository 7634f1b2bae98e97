// A PostgreSQL server of a test program's own, on a Unix socket in a temporary folder.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "common/core/files.h"
#include "common/store/postgres/connection.h"
#include "tests/support/results.h"

namespace layoutenv {

class TestPostgres {
 public:
  // Started at the first call. Null if PostgreSQL is not installed.
  static TestPostgres* Get() {
    static const std::optional<std::filesystem::path> programs = FindPrograms();
    if (!programs) return nullptr;
    static TestPostgres server(*programs);
    return &server;
  }

  TestPostgres(const TestPostgres&) = delete;
  TestPostgres& operator=(const TestPostgres&) = delete;
  ~TestPostgres() {
    kill(server_, SIGQUIT);
    waitpid(server_, nullptr, 0);
  }

  // The URL of the one database, which now holds no store.
  std::string EmptyDatabase() const {
    Must(Connect()->Script("DROP SCHEMA IF EXISTS layoutenv CASCADE"));
    return url_;
  }

  std::unique_ptr<store::postgres::Connection> Connect() const {
    return Must(store::postgres::Connection::Open(url_));
  }

 private:
  explicit TestPostgres(const std::filesystem::path& programs) {
    const std::filesystem::path& folder = folder_.path();
    std::filesystem::permissions(folder, std::filesystem::perms::all);
    const std::string data = folder / "data";
    int status = 0;
    waitpid(Spawn({programs / "initdb", "-D", data, "-U", "test", "-A", "trust", "-E", "UTF8",
                   "--no-locale", "--no-sync"}),
            &status, 0);
    if (status != 0) throw std::runtime_error("initdb failed");
    server_ =
        Spawn({programs / "postgres", "-D", data, "-k", folder,
               "--listen_addresses=", "--port=5432", "--fsync=off", "--log_min_messages=panic"});
    url_ = fmt::format("postgresql:///postgres?user=test&port=5432&host={}", folder.string());
    while (!store::postgres::Connection::Open(url_)) {
      if (waitpid(server_, nullptr, WNOHANG) != 0) throw std::runtime_error("postgres has ended");
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }

  static std::optional<std::filesystem::path> FindPrograms() {
    std::error_code missing;
    for (const auto& version :
         std::filesystem::directory_iterator("/usr/lib/postgresql", missing)) {
      if (exists(version.path() / "bin/initdb")) return version.path() / "bin";
    }
    return std::nullopt;
  }

  // The server refuses to run as root. It also ends with the tests, however they end.
  pid_t Spawn(std::vector<std::string> command) const {
    if (geteuid() == 0) {
      command.insert(command.begin(), {"--reuid=nobody", "--regid=nogroup", "--clear-groups"});
    }
    command.insert(command.begin(), {"env", "-C", folder_.path(), "setpriv", "--pdeathsig=QUIT"});
    std::vector<char*> argv(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) argv[i] = command[i].data();
    pid_t child = 0;
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    const int error = posix_spawnp(&child, argv[0], &quiet, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&quiet);
    if (error != 0) throw std::runtime_error("cannot start a process");
    return child;
  }

  TemporaryFolder folder_ = Must(TemporaryFolder::Create());
  std::string url_;
  pid_t server_ = 0;
};

}  // namespace layoutenv
