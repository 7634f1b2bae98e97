#include "cli/fleet.h"

#include <sys/mman.h>
#include <unistd.h>

#include <future>

#include "analysis/times.h"
#include "clients/cpp/client.h"
#include "common/core/log.h"
#include "common/core/shard.h"
#include "common/transport/socket.h"

namespace layoutenv::cli {

namespace {

// A fleet on shards that it cannot open would never be ready.
Result<> CheckUsable(const store::Store& store, const WorkerFlags& flags) {
  // The workers of a fleet that was just killed need a moment to end.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  for (int shard = 0; shard < store.shard_count(); ++shard) {
    while (LE_TRY(store.OpenWriter(shard, flags.durability)) == nullptr) {
      if (std::chrono::steady_clock::now() > deadline) {
        return Fail(ErrorCode::kUnavailable,
                    "the store {} is in use by another fleet; give another --store, or use that "
                    "fleet (eval and layoutenv-agent take --broker)",
                    store::Describe(flags.store));
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }
  return {};
}

// Any process of this machine can reach the workers' endpoint, so they need a key too. It lives in
// a file without a name, which only the children have.
Result<std::string> ShareWorkerKey(broker::Options& options) {
  const transport::ClientKeys keys = AllowOwnKey(*options.keys, options.keys->workers);
  const std::string text = SecretCertificate(keys.own, keys.broker_key);
  options.worker_key_file = std::make_shared<Descriptor>(memfd_create("worker.key_secret", 0));
  const int file = options.worker_key_file->get();
  if (file < 0 || write(file, text.data(), text.size()) != std::ssize(text)) {
    return Fail(ErrorCode::kInternal, "cannot pass a key to the workers: {}", SystemMessage(errno));
  }
  return fmt::format("/proc/self/fd/{}", file);
}

Result<> CheckSize(const std::string& text) {
  LE_TRY(ParseSize(text));
  return {};
}

Result<> CheckAge(const std::string& text) {
  if (LE_TRY(analysis::ParseDuration(text)) >= store::kLeastRetention) return {};
  return BadRequest("{} is less than a second", Quote(text));
}

}  // namespace

transport::ClientKeys AllowOwnKey(const broker::Keys& keys, transport::AllowList& list) {
  transport::ClientKeys drawn{transport::DrawKeyPair(), keys.own.public_key};
  list.insert(drawn.own.public_key);
  return drawn;
}

Option DeclareStore(Command command, std::string& store) {
  return command.Value("--store", store, "The episodes' folder, or a postgresql:// URL")
      .FromEnvironment();
}

Result<> CheckRules(const std::string& name) {
  LE_TRY(FindRuleset(name));
  return {};
}

void WorkerFlags::Declare(Command command) {
  DeclareStore(command, store);
  command.Value("--shards", shards, "Parts of a new store; it can use as many workers")
      .Range(1, kMaxShards)
      .FromEnvironment();
  command
      .Value("--dataset", datasets, "A layout file, or a folder of those or of media; repeatable")
      .FromEnvironment();
  command.Value("--rules", rules, "The rules of episodes that name none")
      .Check(CheckRules)
      .FromEnvironment();
  command.Value("--durability", durability, "full survives a power cut, normal only a crash")
      .FromEnvironment();
  command
      .Flag("--no-oracles", no_oracles,
            "Refuse lookahead, snapshot, measure and fork, and guard the test split")
      .FromEnvironment();
  command
      .Value("--cache-mib", cache_mib,
             "A worker's memory for episodes in play, with their maps and pictures")
      .Range(0, 1 << 20)
      .FromEnvironment();
  command.Value("--stall-seconds", stall_seconds, "A worker that is stuck this long exits")
      .Range(1, 86400)
      .FromEnvironment();
  command
      .Value("--retain-size", retain_size,
             "Keep the store below this, such as 50GB, by deleting the episodes that ended first")
      .Check(CheckSize)
      .FromEnvironment();
  command.Value("--retain-age", retain_age, "Delete episodes this long after their end, such as 7d")
      .Check(CheckAge)
      .FromEnvironment();
  command.Flag("--quiet", quiet, "Log only warnings and errors").FromEnvironment();
}

store::Retention WorkerFlags::ToRetention() const {
  store::Retention retention;
  if (retain_size) retention.bytes = ParseSize(*retain_size).value();
  if (retain_age) retention.milliseconds = analysis::ParseDuration(*retain_age).value();
  return retention;
}

Result<broker::Options> PrepareFleet(const WorkerFlags& flags, int workers,
                                     const std::string& endpoint,
                                     std::optional<broker::Keys> keys) {
  const int wanted = flags.shards.value_or(std::max(kDefaultShards, workers));
  const auto store = LE_TRY(store::Store::OpenOrCreate(flags.store, wanted));
  LE_TRY(CheckUsable(*store, flags));
  const int shards = store->shard_count();
  if (shards < workers || (flags.shards && shards != wanted)) {
    log::Warning("{} was created with {} shards, so at most that many workers have work",
                 store::Describe(flags.store), shards);
  }
  broker::Options options{endpoint, transport::DrawLocalEndpoint(), workers};
  options.keys = std::move(keys);
  // Even if empty, these override the variables that are meant for other programs.
  const std::string key_file = options.keys ? LE_TRY(ShareWorkerKey(options)) : "";
  options.worker_arguments = {"worker",
                              "--key",
                              key_file,
                              "--broker-key",
                              "",
                              "--connect=" + options.worker_endpoint,
                              "--existing-store",
                              "--rules=" + flags.rules,
                              fmt::format("--durability={}", Name(flags.durability)),
                              fmt::format("--no-oracles={}", flags.no_oracles),
                              fmt::format("--cache-mib={}", flags.cache_mib),
                              fmt::format("--stall-seconds={}", flags.stall_seconds),
                              fmt::format("--log-format={}", Name(log::ConfiguredFormat())),
                              "--health-file=off",
                              "--quiet"};
  // These have no flag above to override them. An empty variable counts as unset.
  options.worker_environment = {"LAYOUTENV_DATASET=", "LAYOUTENV_SHARDS=",
                                "LAYOUTENV_RETAIN_SIZE=" + flags.retain_size.value_or(""),
                                "LAYOUTENV_RETAIN_AGE=" + flags.retain_age.value_or("")};
  // Anybody can read a command line, and a URL may hold a password.
  if (store::IsDatabaseUrl(flags.store)) {
    options.worker_environment.push_back("LAYOUTENV_STORE=" + flags.store);
  } else {
    options.worker_arguments.push_back("--store=" + flags.store);
  }
  for (const auto& dataset : flags.datasets) {
    options.worker_arguments.push_back("--dataset=" + dataset.string());
  }
  return options;
}

Result<std::unique_ptr<PrivateFleet>> PrivateFleet::Start(const WorkerFlags& flags, int workers) {
  auto fleet = std::make_unique<PrivateFleet>();
  broker::Options options = LE_TRY(PrepareFleet(flags, workers, "tcp://127.0.0.1:*"));
  options.stop = &fleet->stop_;
  auto started = std::make_shared<std::promise<Result<std::string>>>();
  auto endpoint = started->get_future();
  fleet->thread_ = std::jthread([options, started]() mutable {
    options.on_ready = [&](const std::string& at) { std::exchange(started, {})->set_value(at); };
    const Result<> ran = broker::Run(options);
    if (started) started->set_value(ran.map([] { return std::string(); }));
  });
  fleet->endpoint_ = LE_TRY(endpoint.get());
  return fleet;
}

Result<> AwaitFleet(const client::Brokers& brokers) {
  constexpr std::chrono::seconds kTimeout{10};
  client::Client client = LE_TRY(client::Client::Open(brokers, {kTimeout}));
  const auto deadline = std::chrono::steady_clock::now() + kTimeout;
  while (!LE_TRY(client.Call(wire::InfoRequest{})).ready) {
    if (std::chrono::steady_clock::now() > deadline) {
      return Fail(ErrorCode::kUnavailable,
                  "the broker at {} has shards that no worker serves; start `layoutenv worker`",
                  Join(brokers.endpoints));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return {};
}

}  // namespace layoutenv::cli
