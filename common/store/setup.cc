// The stored form of a Setup, which is most of an episode's room on disk.
//
// It is a MessagePack list: the layout's six fields, a list of at least nine fields for each
// element, one list of the design's numbers, and the setup's other fields. A later version may
// append items to the whole and to an element's list, and must read lists without them.
//
// Layouts repeat themselves, so in those fields an integer refers back: it is the place of a number
// or a text among those of its kind so far, counting first the usual ones below.
#include <algorithm>

#include "common/store/episode.h"
#include "engine/layout_codec.h"

namespace layoutenv::store {
namespace {

// These are part of the format, and never change.
constexpr auto kUsualNumbers = std::to_array<double>({0, 0.5, 1, 1080, 1350, 1528, 1920});
constexpr auto kUsualTexts = std::to_array<std::string_view>(
    {"", "Title", "Subtitle", "Bodytext", "Calls to Action", "Underlay", "Logo", "Name", "Website",
     "Date", "Location", "Detailed items", "Phone number", "Social Media", "Others", "List Item",
     "Button", "Toolbar"});

// The dataset's digest follows these items, and then the layout's own rules, what is shown and the
// track. Each of the two groups is left out if it and all after it have their defaults.
constexpr std::size_t kSetupItems = 14;
constexpr std::size_t kItemsWithDigest = 15;
constexpr std::size_t kAllItems = 18;
constexpr std::size_t kLeastElementItems = 9;  // Those that release 1.0.0 wrote.
constexpr std::size_t kBoxItems = 4;

// The values that can be referred to: as many as have a place that takes one byte.
template <class T>
class Memo {
 public:
  explicit Memo(std::span<const T> usual) : size_(usual.size()) {
    std::ranges::copy(usual, values_.begin());
  }

  std::span<const T> values() const { return std::span(values_).first(size_); }
  void Add(T value) {
    if (size_ < values_.size()) values_[size_++] = value;
  }

 private:
  std::array<T, 128> values_{};
  std::size_t size_;
};

class SetupWriter {
 public:
  void operator()(double number) {
    if (!Refer(numbers_, number)) writer.Number(number);
  }
  void operator()(std::string_view text) {
    if (!Refer(texts_, text)) writer.Text(text);
  }
  void operator()(std::same_as<bool> auto flag) { writer.Bool(flag); }
  void operator()(const Box& box) {
    for (const double number : {box.cx, box.cy, box.w, box.h}) (*this)(number);
  }

  codec::Writer writer;

 private:
  template <class T>
  bool Refer(Memo<T>& memo, T value) {
    const std::span<const T> known = memo.values();
    const auto found = std::ranges::find(known, value);
    if (found == known.end()) {
      memo.Add(value);
      return false;
    }
    writer.Integer(found - known.begin());
    return true;
  }

  Memo<double> numbers_{kUsualNumbers};
  Memo<std::string_view> texts_{kUsualTexts};
};

// Takes items in turn from a list that is known to be long enough.
class SetupReader {
 public:
  void operator()(double& number) { number = Take(numbers_, codec::ReadNumber); }
  void operator()(std::string& text) { text = Take(texts_, codec::ReadText); }
  void operator()(bool& flag) { Plain(flag); }
  void operator()(Box& box) {
    for (double* number : {&box.cx, &box.cy, &box.w, &box.h}) (*this)(*number);
  }
  void Plain(auto& value) { valid = codec::Read(*next++, value) && valid; }

  const codec::Value* next = nullptr;
  bool valid = true;

 private:
  template <class T>
  T Take(Memo<T>& memo, auto read) {
    const codec::Value& item = *next++;
    if (item.type == msgpack::type::POSITIVE_INTEGER) {
      if (item.via.u64 < memo.values().size()) return memo.values()[item.via.u64];
    } else if (const Result<T> value = read(item)) {
      memo.Add(*value);
      return *value;
    }
    valid = false;
    return {};
  }

  Memo<double> numbers_{kUsualNumbers};
  Memo<std::string_view> texts_{kUsualTexts};
};

// Attributes at the end of an element's list are left out while they have their defaults.
std::size_t ItemsOf(const Element& element) {
  std::size_t needed = kLeastElementItems;
  std::size_t items = kBoxItems - 1;
  ForEachAttribute([&](auto, auto, auto held, auto) {
    const auto& value = element.*held;
    if (++items > needed && value != std::decay_t<decltype(value)>()) needed = items;
  });
  return needed;
}

void VisitCanvas(auto& layout, auto& visit) {
  visit(layout.id);
  visit(layout.width);
  visit(layout.height);
  visit(layout.image_path);
  visit(layout.saliency_image_path);
  visit(layout.backdrop);
}

}  // namespace

std::string PackSetup(const EpisodeSetup& setup) {
  SetupWriter write;
  codec::Writer& writer = write.writer;
  const std::vector<Element>& elements = setup.start.elements;
  LE_CHECK(setup.design.empty() || setup.design.size() == elements.size());
  const bool has_all = !setup.start.brief.empty() || !setup.shown.all() || setup.track;
  const std::size_t without_all = setup.dataset_digest ? kItemsWithDigest : kSetupItems;
  writer.Array(has_all ? kAllItems : without_all);
  VisitCanvas(setup.start, write);
  writer.Array(elements.size());
  for (const Element& element : elements) {
    const std::size_t items = ItemsOf(element);
    writer.Array(items);
    std::size_t written = kBoxItems - 1;
    ForEachAttribute([&](auto, auto, auto held, auto) {
      if (++written <= items) write(element.*held);
    });
  }
  writer.Array(kBoxItems * setup.design.size());
  for (const Box& box : setup.design) write(box);
  codec::Write(writer, setup.saliency_source);
  writer.Binary(setup.saliency);
  writer.Binary(setup.background);
  writer.Array(setup.layers.size());
  for (const MediaHash& layer : setup.layers) writer.Binary(layer);
  writer.Bool(setup.text_feedback);
  codec::Write(writer, setup.picture);
  if (has_all || setup.dataset_digest) codec::Write(writer, setup.dataset_digest);
  if (has_all) {
    codec::Write(writer, setup.start.brief);
    codec::Write(writer, setup.shown);
    codec::Write(writer, setup.track);
  }
  return std::move(writer).Take();
}

Result<EpisodeSetup> UnpackSetup(std::string_view bytes) {
  const auto invalid = [] { return BadRequest("not a valid layout"); };
  codec::Parser parser;
  const std::span<const codec::Value> items = codec::Items(LE_TRY(parser.Parse(bytes)));
  if (items.size() != kSetupItems && items.size() != kItemsWithDigest && items.size() != kAllItems)
    return invalid();

  EpisodeSetup setup;
  SetupReader read;
  read.next = items.data();
  VisitCanvas(setup.start, read);
  const std::span<const codec::Value> elements = codec::Items(read.next[0]);
  const std::span<const codec::Value> design = codec::Items(read.next[1]);
  const codec::Value* const rest = read.next + 2;
  if (elements.empty() || elements.size() > kMaxElements) return invalid();
  if (!design.empty() && design.size() != kBoxItems * elements.size()) return invalid();
  setup.start.elements.reserve(elements.size());
  for (const codec::Value& item : elements) {
    const std::span<const codec::Value> fields = codec::Items(item);
    if (fields.size() < kLeastElementItems) return invalid();
    Element& element = setup.start.elements.emplace_back();
    read.next = fields.data();
    const codec::Value* const end = std::to_address(fields.end());
    ForEachAttribute([&](auto, auto, auto held, auto) {
      if (read.next != end) read(element.*held);
    });
    if (read.next != end || element.box.w <= 0 || element.box.h <= 0) return invalid();
  }
  setup.design.resize(design.size() / kBoxItems);
  read.next = design.data();
  for (Box& box : setup.design) read(box);

  codec::Bytes saliency;
  codec::Bytes background;
  std::vector<codec::Bytes> layers;
  read.next = rest;
  read.Plain(setup.saliency_source);
  read.Plain(saliency);
  read.Plain(background);
  read.Plain(layers);
  read.Plain(setup.text_feedback);
  read.Plain(setup.picture);
  if (items.size() > kSetupItems) read.Plain(setup.dataset_digest);
  if (items.size() == kAllItems) {
    read.Plain(setup.start.brief);
    read.Plain(setup.shown);
    read.Plain(setup.track);
  }
  if (!read.valid || (!layers.empty() && layers.size() != elements.size())) return invalid();
  setup.saliency = std::move(saliency.data);
  setup.background = std::move(background.data);
  for (codec::Bytes& layer : layers) setup.layers.push_back(std::move(layer.data));
  return setup;
}

}  // namespace layoutenv::store
