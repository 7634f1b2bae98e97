#include "common/store/episode.h"

#include <algorithm>

#include "common/codec/layout.h"
#include "common/core/hash.h"
#include "common/layout/grade.h"

namespace layoutenv::store {
namespace {

// Lists rather than maps, since names would take more room than the values. A later version may
// append items, and must read lists without them.
void WriteList(codec::Writer& writer, const auto&... items) {
  writer.Array(sizeof...(items));
  (codec::Write(writer, items), ...);
}

Result<> ReadList(const codec::Value& list, auto&... items) {
  if (codec::Items(list).size() != sizeof...(items)) {
    return codec::Expected(fmt::format("a list of {}", sizeof...(items)), list);
  }
  const codec::Value* next = codec::Items(list).data();
  Result<> result;
  // NOLINTNEXTLINE(bugprone-assignment-in-if-condition)
  static_cast<void>(((result = codec::Read(*next++, items)).has_value() && ...));
  return result;
}

bool HasArea(const Box& box) { return box.w > 0 && box.h > 0; }

}  // namespace
}  // namespace layoutenv::store

namespace layoutenv::codec {

template <>
struct Codec<Element> {
  static Result<> Read(const Value& value, Element& e) {
    return store::ReadList(value, e.type, e.text, e.box, e.font_size, e.layer_image_path, e.look);
  }
  static void Write(Writer& writer, const Element& e) {
    store::WriteList(writer, e.type, e.text, e.box, e.font_size, e.layer_image_path, e.look);
  }
};

template <>
struct Codec<Layout> {
  static Result<> Read(const Value& value, Layout& l) {
    return store::ReadList(value, l.id, l.width, l.height, l.elements, l.image_path,
                           l.saliency_image_path, l.backdrop);
  }
  static void Write(Writer& writer, const Layout& l) {
    store::WriteList(writer, l.id, l.width, l.height, l.elements, l.image_path,
                     l.saliency_image_path, l.backdrop);
  }
};

}  // namespace layoutenv::codec

namespace layoutenv::store {

std::vector<MediaHash> Setup::Media() const {
  std::vector<MediaHash> hashes = layers;
  hashes.insert(hashes.end(), {saliency, background});
  std::erase(hashes, MediaHash());
  return hashes;
}

bool Filter::Matches(const Summary& s) const {
  return (!run || run == s.run) && (!agent || agent == s.agent) && (!task || task == s.task) &&
         (!rules || rules == s.rules) && (!done || done == (s.ending != Ending::kNone)) &&
         (!success ||
          success == GradeEpisode(s.initial_quality, s.final_quality, s.threshold).success) &&
         (!since || s.created_at >= *since) && (!until || s.created_at < *until);
}

std::string PackSetup(const Setup& setup) {
  std::vector<codec::Bytes> layers;
  layers.reserve(setup.layers.size());
  for (const MediaHash& layer : setup.layers) layers.push_back({layer});
  codec::Writer writer;
  WriteList(writer, setup.start, setup.design, setup.saliency_source, codec::Bytes{setup.saliency},
            codec::Bytes{setup.background}, layers, setup.text_feedback, setup.picture);
  return std::move(writer).Take();
}

Result<Setup> UnpackSetup(std::string_view bytes) {
  Setup setup;
  codec::Bytes saliency;
  codec::Bytes background;
  std::vector<codec::Bytes> layers;
  codec::Parser parser;
  LE_TRY(ReadList(LE_TRY(parser.Parse(bytes)), setup.start, setup.design, setup.saliency_source,
                  saliency, background, layers, setup.text_feedback, setup.picture));
  setup.saliency = std::move(saliency.data);
  setup.background = std::move(background.data);
  for (codec::Bytes& layer : layers) setup.layers.push_back(std::move(layer.data));

  const std::size_t count = setup.start.elements.size();
  const auto fits = [&](const auto& list) { return list.empty() || list.size() == count; };
  if (count == 0 || count > kMaxElements || !fits(setup.design) || !fits(setup.layers) ||
      !std::ranges::all_of(setup.start.elements, HasArea, &Element::box)) {
    return BadRequest("not a valid layout");
  }
  return setup;
}

std::int64_t Checksum(const Episode& e, std::string_view packed_setup) {
  codec::Writer writer;
  WriteList(writer, e.id, e.created_at, e.run, e.agent, e.task, e.threshold, e.rules.ruleset->name,
            e.rules.weights.values, e.rules.terminal_bonus, e.mode, e.dataset, e.split, e.seed,
            e.noise.scale, e.noise.kind, e.max_steps, e.parent, e.fork_step, e.initial_quality,
            e.request_hash, StableHash(packed_setup));
  return static_cast<std::int64_t>(StableHash(writer.bytes()));
}

}  // namespace layoutenv::store
