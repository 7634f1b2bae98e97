#include "gateway/step_batcher.h"

#include <gmock/gmock.h>

#include <deque>
#include <numeric>

#include "common/wire/requests.h"

namespace layoutenv::gateway {
namespace {

// A broker that takes every step of a batch.
class BatchLink final : public Link {
 public:
  void EndTurn() {
    for (const auto& call : std::exchange(after_turn_, {})) call();
  }

  // Returns the size of the batch that it answered.
  std::size_t AnswerOldest() {
    const auto [size, handler] = std::move(in_flight_.at(0));
    in_flight_.pop_front();
    using Replies = std::vector<std::map<std::string, bool>>;
    const std::string reply =
        codec::Pack(std::map<std::string, Replies>{{"replies", Replies(size, {{"ok", true}})}});
    codec::Parser parser;
    handler(parser.Parse(reply));
    EndTurn();
    return size;
  }

  bool idle() const { return in_flight_.empty(); }
  void AfterTurn(std::function<void()> call) override { after_turn_.push_back(std::move(call)); }

 private:
  void Transmit(transport::Op, std::size_t, std::string_view fields, std::string_view,
                Handler handler) override {
    const std::string request = "\x81" + std::string(fields);
    codec::Parser parser;
    const codec::Value map = parser.Parse(request).value();
    in_flight_.emplace_back(codec::Items(*codec::Find(map, "requests")).size(), std::move(handler));
  }

  std::vector<std::function<void()>> after_turn_;
  std::deque<std::pair<std::size_t, Handler>> in_flight_;
};

// The sizes of the batches when clients take three steps each, and all but the first start late.
std::vector<std::size_t> BatchesOf(int clients) {
  BatchLink link;
  StepBatcher batcher(link);
  std::function<void(int)> take = [&](int step) {
    batcher.Send(0, Encoded(wire::StepRequest{"episode", step}),
                 [&, step](const Result<codec::Value>& reply) {
                   EXPECT_TRUE(reply);
                   if (step < 2) take(step + 1);
                 });
  };
  take(0);
  link.EndTurn();
  for (int i = 1; i < clients; ++i) take(0);
  std::vector<std::size_t> sizes;
  while (!link.idle()) sizes.push_back(link.AnswerOldest());
  EXPECT_EQ(std::reduce(sizes.begin(), sizes.end()), 3 * clients);
  return sizes;
}

TEST(StepBatcher, ManyClientsSettleIntoTwoHalves) {
  EXPECT_THAT(BatchesOf(64), testing::ElementsAre(1, 32, 32, 32, 32, 32, 31));
}

TEST(StepBatcher, FewClientsAreNotSplitFurther) {
  EXPECT_THAT(BatchesOf(8), testing::ElementsAre(1, 7, 1, 7, 1, 7));
}

}  // namespace
}  // namespace layoutenv::gateway
