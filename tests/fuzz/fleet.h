// A broker and a worker, joined without sockets, on a real store.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "broker/client_frontend.h"
#include "tests/fuzz/tentative_store.h"
#include "worker/session.h"

namespace layoutenv::fuzz {

// Puts the store that every input starts from into a scratch folder. It has the episodes "a" (a
// sample with saliency, in play) and "b" (generated, ended). From here on, ids and seeds are drawn
// in the same order each time.
const std::filesystem::path& RestoreStore(int shards);

// For one thread, and one fleet at a time.
class Fleet final : broker::ClientFrontend::Port, broker::Dispatcher::Port {
 public:
  explicit Fleet(std::unique_ptr<store::Store> store);
  ~Fleet() override;

  // On the restored store. Restoring and verifying take most of the time, so only one input in
  // eight gets a fleet that commits. The others' writes are rolled back.
  static Fleet& For(std::string_view input);

  void Send(std::string_view message);
  // Runs until every message is answered, exactly once. Gives the replies since the last call.
  std::vector<std::string> Settle();
  std::string Ask(std::string_view message);
  void Tick();

  // Each adds bytes to the next frame that goes that way.
  void ForgeToWorker(std::string_view records);
  void ForgeToBroker(std::string_view records);
  // A whole frame from another worker, which hears nothing.
  void ForgeFromStranger(std::string_view frame);

  const transport::Hello& hello() const { return service_.hello(); }
  bool is_forged() const { return is_forged_; }
  // Aborts unless all that the fleet has written replays exactly.
  void CheckStore() const;

 private:
  void SendToClient(const broker::ReturnAddress& address, std::string_view reply,
                    const broker::UnreadBytes& unread) override;
  bool SendToWorker(const std::string& worker, std::string frame) override;
  void Answer(broker::Ticket ticket, std::string_view reply) override;
  void Refuse(broker::Ticket ticket, const Error& error) override;
  void OnSilentWorker(int) override {}

  bool SendToBroker(std::string frame);
  void Exchange();
  void Commit();

  TentativeStore store_;
  worker::Service service_;
  worker::Session session_;
  broker::Dispatcher dispatcher_{*this, {}};
  broker::ClientFrontend frontend_{*this, dispatcher_, {}};
  std::deque<std::string> to_worker_;
  std::deque<std::string> to_broker_;
  std::string forged_to_worker_;
  std::string forged_to_broker_;
  std::vector<std::string> replies_;
  std::size_t sent_ = 0;
  int requests_run_ = 0;  // Every third ends the worker's turn.
  bool is_forged_ = false;
  bool has_written_ = false;
};

// Aborts unless JSON can hold the reply, and any errors in it are fit to print. Gives its status.
Result<> CheckReply(std::string_view reply);

}  // namespace layoutenv::fuzz
