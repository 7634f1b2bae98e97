#include "gateway/placement.h"

#include "common/core/random.h"
#include "common/core/shard.h"
#include "common/wire/requests.h"

namespace layoutenv::gateway {
namespace {

constexpr std::uint64_t kEpisodesPerRun = 1024;
constexpr std::uint64_t kEpisodesPerQuestion = 64;

}  // namespace

std::string Placement::DrawEpisodeId(std::string_view suffix) {
  if (drawn_ % kEpisodesPerQuestion == 0) Ask();
  const std::uint64_t run = drawn_++ / kEpisodesPerRun;
  const bool spreads = fleet_.workers != 1 || fleet_.shards <= 1;
  while (true) {
    std::string id = DrawId().append(suffix);
    if (spreads || std::cmp_equal(ShardOf(id), run % fleet_.shards)) return id;
  }
}

int Placement::ShardOf(std::string_view episode_id) {
  if (fleet_.shards > 0) return layoutenv::ShardOf(episode_id, fleet_.shards);
  Ask();
  return 0;
}

void Placement::Ask() {
  if (std::exchange(asking_, true)) return;
  link_.Send(wire::InfoRequest(), "", [this](const Result<codec::Value>& info) {
    asking_ = false;
    const Result<Fleet> fleet = info.and_then(codec::Decode<Fleet>);
    if (fleet && fleet->shards <= kMaxShards) fleet_ = *fleet;
  });
}

}  // namespace layoutenv::gateway
