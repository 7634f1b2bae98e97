#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "cli/commands.h"
#include "cli/origin.h"
#include "cli/results.h"
#include "cli/store_files.h"
#include "common/core/files.h"
#include "common/core/random.h"
#include "common/core/text.h"
#include "common/transport/keys.h"

namespace layoutenv::cli {
namespace {

struct KeygenOptions {
  std::filesystem::path folder;
  std::vector<std::string> agents;
  std::vector<std::string> workers;
  bool json = false;
};

struct KeyFile {
  std::filesystem::path path;
  std::string content;
  bool is_secret;
  std::string_view purpose;
};

Result<> CheckKeyName(const std::string& name) {
  const auto fits = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("-_.@").find(c) != std::string_view::npos;
  };
  if (!name.empty() && name.front() != '.' && std::ranges::all_of(name, fits)) return {};
  return BadRequest("{} must be letters, digits and -_.@, and not begin with a dot", Quote(name));
}

Result<std::vector<KeyFile>> PlanKeyFiles(KeygenOptions options) {
  const std::filesystem::path& folder = options.folder;
  std::vector<KeyFile> files;
  std::string broker_key;
  const bool adds = !options.agents.empty() || !options.workers.empty();
  if (adds && std::filesystem::exists(folder / "broker.key")) {
    broker_key = LE_TRY(transport::ReadPublicKey(folder / "broker.key"));
  } else {
    const transport::KeyPair broker = transport::DrawKeyPair();
    broker_key = broker.public_key;
    files = {{folder / "broker.key_secret", SecretCertificate(broker), true, "--server-key"},
             {folder / "broker.key", transport::PublicCertificate(broker_key), false,
              "--broker-key, beside a key from another tool"},
             {folder / "token", DrawId() + DrawId() + "\n", true, "--token-file"}};
    if (options.agents.empty()) options.agents = {"agent"};
    if (options.workers.empty()) options.workers = {"worker"};
  }
  const auto add = [&](const std::string& name, bool is_agent) {
    const transport::KeyPair pair = transport::DrawKeyPair();
    files.push_back({folder / (name + ".key_secret"), SecretCertificate(pair, broker_key), true,
                     is_agent ? "--key of an agent or a gateway" : "--key of a worker"});
    files.push_back({folder / (is_agent ? "agents" : "workers") / (name + ".key"),
                     transport::PublicCertificate(pair.public_key), false,
                     is_agent ? "--agent-keys" : "--worker-keys"});
  };
  for (const std::string& name : options.agents) add(name, true);
  for (const std::string& name : options.workers) add(name, false);
  return files;
}

// Notes the file in `created` as soon as it exists.
Result<> CreateKeyFile(const KeyFile& file, std::vector<std::filesystem::path>& created) {
  std::error_code error;
  std::filesystem::create_directories(file.path.parent_path(), error);
  const auto failure = [&] {
    const std::string cause = error ? error.message() : SystemMessage(errno);
    return BadRequest("cannot write {}: {}", Printable(file.path.native()), cause);
  };
  const Descriptor output(open(file.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               file.is_secret ? 0600 : 0644));
  if (!output) return failure();
  created.push_back(file.path);
  if (write(output.get(), file.content.data(), file.content.size()) != std::ssize(file.content) ||
      fsync(output.get()) != 0) {
    return failure();
  }
  SyncFolder(file.path.parent_path());
  return {};
}

// Makes all of the files, or none.
Result<> RunKeygen(const KeygenOptions& options) {
  const std::vector<KeyFile> files = LE_TRY(PlanKeyFiles(options));
  std::set<std::filesystem::path> planned;
  std::size_t width = 0;
  for (const KeyFile& file : files) {
    const std::string name = Printable(file.path.native());
    width = std::max(width, name.size());
    LE_TRY(CheckOutsideStores(file.path));
    if (!planned.insert(file.path).second) return BadRequest("two keys would be named {}", name);
    if (std::filesystem::exists(std::filesystem::symlink_status(file.path))) {
      return BadRequest("{} exists, and is never overwritten; --agent NAME adds a key", name);
    }
  }
  std::vector<std::filesystem::path> created;
  for (const KeyFile& file : files) {
    Result<> written = CreateKeyFile(file, created);
    if (written) continue;
    for (const std::filesystem::path& path : created) unlink(path.c_str());
    return written;
  }
  for (const std::filesystem::path& path : created) Origin{"keygen"}.Mark(path, RealPath(path));
  if (options.json) {
    PrintFiles({created.begin(), created.end()}, /*json=*/true);
    return {};
  }
  for (const KeyFile& file : files) {
    fmt::print("{:{}}  {}  {}\n", Printable(file.path.native()), width,
               file.is_secret ? "secret" : "public", file.purpose);
  }
  return {};
}

}  // namespace

void DeclareKeygen(Command program) {
  const Command command = program.Add("keygen", "Make a cluster's keys and token, or add keys");
  KeygenOptions& options = command.Runs(RunKeygen);
  command.Value("FOLDER", options.folder, "Where they go; nothing is overwritten").Required();
  command.Value("--agent", options.agents, "Make a key for an agent of this name; repeatable")
      .Check(CheckKeyName);
  command.Value("--worker", options.workers, "Make a key for a worker of this name; repeatable")
      .Check(CheckKeyName);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
