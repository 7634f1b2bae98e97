#include "gateway/episodes.h"

#include <gmock/gmock.h>

namespace layoutenv::gateway {
namespace {

// A fleet that is too busy to answer.
class BusyLink final : public Link {
 public:
  void EndTurn() {
    for (const auto& call : std::exchange(after_turn_, {})) call();
  }
  void AfterTurn(std::function<void()> call) override { after_turn_.push_back(std::move(call)); }

  std::vector<transport::Op> sent;

 private:
  void Transmit(transport::Op op, std::size_t, std::string_view, std::string_view,
                Handler) override {
    if (op != transport::Op::kInfo) sent.push_back(op);
  }

  std::vector<std::function<void()>> after_turn_;
};

TEST(GatewayEpisodes, AQuickStepDoesNotQueueBehindPictures) {
  BusyLink link;
  BusyLink quick_link;
  Episodes episodes(link, quick_link, DatasetFolders(std::vector<std::filesystem::path>()));
  const auto ignore = [](const Result<std::string>&) {};
  ParsedReset with_picture;
  with_picture.request.mode = Mode::kVlm;
  Cursor painted{"painted"};
  Cursor plain{.episode_id = "plain", .may_have_pictures = false};

  episodes.Open(with_picture, painted, ignore);
  episodes.Step({}, painted, ignore);
  episodes.Step({}, plain, ignore);
  quick_link.EndTurn();
  EXPECT_THAT(link.sent, testing::ElementsAre(transport::Op::kReset, transport::Op::kStep));
  EXPECT_THAT(quick_link.sent, testing::ElementsAre(transport::Op::kBatch));
}

}  // namespace
}  // namespace layoutenv::gateway
