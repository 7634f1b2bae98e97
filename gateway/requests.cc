#include "gateway/requests.h"

#include <sodium.h>

#include <climits>

#include "common/codec/json.h"
#include "common/core/random.h"
#include "gateway/near_misses.h"

namespace layoutenv::gateway {
namespace {

// A file as JSON carries it: in base64, or as a data URL.
struct Base64File {
  codec::Bytes bytes;
};

// OpenEnv's servers read "0" as 0.
struct LooseInteger {
  std::int64_t value = 0;
};

// Other programs draw seeds of 64 bits; the low 53 count.
struct WideSeed {
  std::int64_t value = 0;
};

}  // namespace
}  // namespace layoutenv::gateway

namespace layoutenv::codec {

template <>
struct Codec<gateway::Base64File> {
  static Result<> Read(const Value& value, gateway::Base64File& out) {
    if (!IsText(value)) return Expected("a file in base64", value);
    std::string_view text = Text(value);
    if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
    text = text.substr(0, text.find_last_not_of("= \r\n") + 1);
    std::string& bytes = out.bytes.data;
    bytes.resize(text.size());
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                          text.size(), " \r\n", &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
      return Expected("a file in base64", value);
    }
    bytes.resize(size);
    return {};
  }
};

template <>
struct Codec<gateway::LooseInteger> {
  static Result<> Read(const Value& value, gateway::LooseInteger& out) {
    if (!IsText(value)) return codec::Read(value, out.value);
    const Result<std::int64_t> number = FromJson<std::int64_t>(Text(value));
    if (!number) return Expected("an integer", value);
    out.value = *number;
    return {};
  }
};

template <>
struct Codec<gateway::WideSeed> {
  static Result<> Read(const Value& value, gateway::WideSeed& out) {
    out.value = value.type == msgpack::type::POSITIVE_INTEGER
                    ? static_cast<std::int64_t>(value.via.u64 % kSeedLimit)
                    : LE_TRY(Decode<gateway::LooseInteger>(value)).value;
    return {};
  }
};

}  // namespace layoutenv::codec

namespace layoutenv::gateway {
namespace {

namespace fs = std::filesystem;

// Reads the broker's own fields, with its files in base64.
struct FilesInBase64 {
  void operator()(std::string_view name, auto& field) { reader(name, field); }
  void operator()(std::string_view name, std::optional<codec::Bytes>& field) {
    std::optional<Base64File> file;
    reader(name, file);
    if (file && !file->bytes.data.empty()) field = std::move(file->bytes);
  }
  codec::FieldReader& reader;
};

struct GivenOptions {
  wire::ResetRequest request;
  std::optional<WideSeed> seed;
  std::optional<SampleId> label;
  std::optional<std::string> resume;
  std::optional<std::string> idempotency_key;
  std::optional<bool> render;
  std::optional<std::string> dataset_json_path;

  static void Fields(auto& self, auto& field) {
    field("seed", self.seed);
    field("episode_id", self.label);
    LE_VISIT(resume, idempotency_key);
    field("render_image_in_observation", self.render);
    field("dataset_json_path", self.dataset_json_path);
    field("background_image_base64", self.request.background);
    ResetOptions::Fields(self.request, field);
  }
};

struct GivenAction {
  LooseInteger element_id;
  Action action;
  std::optional<codec::Packed> metadata;
  codec::OtherFields others;

  static void Fields(auto& self, auto& field) {
    field("element_id", self.element_id);
    field("action", self.action.action);
    field("param", self.action.param);
    field("magnitude", self.action.magnitude);
    field("metadata", self.metadata);
  }
};

Result<> CheckLength(std::string_view field, std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return {};
  return BadField(field, "{} bytes are more than the limit of {}", text.size(), limit);
}

Result<> CheckOptionKeys(const codec::Value& options) {
  LE_TRY(KeysOf<GivenOptions>().Check(options));
  if (const codec::Value* image = codec::Find(options, "image")) {
    LE_TRY_IN("image", KeysOf<PictureOptions>().Check(*image));
  }
  if (const codec::Value* sample = codec::Find(options, "sample")) {
    LE_TRY_IN("sample", CheckSampleKeys(*sample));
  }
  return {};
}

Result<> PlaceMedia(Sample& sample, const std::string& folder) {
  // Each element's path gets a copy of the folder's.
  if (sample.elements.size() > kMaxElements) return ToLayout(sample).map([](const Layout&) {});
  const auto place = [&](std::optional<std::string>& path) {
    if (path && !path->empty() && !path->starts_with('/')) path = folder + '/' + *path;
  };
  place(sample.image_path);
  place(sample.saliency_image_path);
  for (SampleElement& element : sample.elements) place(element.layer_image_path);
  return {};
}

}  // namespace

Result<> CheckSampleKeys(const codec::Value& sample) {
  LE_TRY(KeysOf<Sample>().Check(sample));
  const codec::Value* elements = codec::Find(sample, "elements");
  if (elements == nullptr) return {};
  const auto items = codec::Items(*elements);
  for (std::size_t i = 0; i < items.size(); ++i) {
    LE_TRY_IN(fmt::format("elements[{}]", i), KeysOf<SampleElement>().Check(items[i]));
  }
  return {};
}

Result<ParsedReset> ReadReset(const codec::Value& options, const CarriedOptions& carried,
                              const DatasetFolders& folders) {
  GivenOptions given;
  if (!options.is_nil()) {
    if (!codec::IsMap(options)) return codec::Expected("a map of options", options);
    LE_TRY(CheckOptionKeys(options));
    codec::FieldReader reader(options);
    FilesInBase64 field{reader};
    GivenOptions::Fields(given, field);
    LE_TRY(std::move(reader).Finish());
  }

  ParsedReset parsed{std::move(given.request), {}, std::move(given.resume), {}, carried};
  wire::ResetRequest& request = parsed.request;
  if (given.seed) request.seed = given.seed->value;
  if (given.idempotency_key != "") parsed.idempotency_key = std::move(given.idempotency_key);
  if (given.label && !given.label->text.empty()) {
    LE_TRY(CheckLength("episode_id", given.label->text, 1024));
    parsed.label = std::move(given.label->text);
  }

  if (request.mode) parsed.carried.mode = request.mode;
  if (request.text_feedback) parsed.carried.text_feedback = request.text_feedback;
  if (given.render) parsed.carried.render = given.render;
  request.text_feedback = parsed.carried.text_feedback;
  // A track that sets the mode also sets the picture, whatever earlier resets chose.
  const TrackConditions track = ConditionsOf(request.track);
  if (!track.mode) request.mode = parsed.carried.mode;
  const std::optional<bool> render = track.mode ? given.render : parsed.carried.render;
  if (!request.image && render) {
    request.image.emplace();
    if (*render) request.image->options = track.picture;
  }

  if (request.sample && request.ChosenMode() == Mode::kVlm) {
    parsed.image_path = request.sample->image_path;
    LE_TRY(CheckLength("sample.image_path", parsed.image_path.value_or(""), PATH_MAX));
    if (given.dataset_json_path) {
      LE_TRY(CheckLength("dataset_json_path", *given.dataset_json_path, PATH_MAX));
      const fs::path folder = folders.Resolve(fs::path(*given.dataset_json_path).parent_path());
      if (!folder.empty()) LE_TRY_IN("sample", PlaceMedia(*request.sample, folder.string()));
    }
  }
  return parsed;
}

Result<ParsedAction> ReadAction(const codec::Value& action) {
  if (!codec::IsMap(action)) return ParsedAction{LE_TRY(codec::Decode<wire::SentAction>(action))};
  LE_TRY(KeysOf<GivenAction>().Check(action));
  GivenAction given = LE_TRY(codec::Decode<GivenAction>(action));
  given.action.element_id = given.element_id.value;
  given.action.others = std::move(given.others);
  // Checked before the broker does, as the step may travel with others'.
  LE_TRY(CheckLength("action", given.action.action, wire::kMaxActionNameBytes));
  LE_TRY(CheckLength("param", given.action.param, wire::kMaxActionNameBytes));
  LE_TRY(CheckLength("magnitude", given.action.magnitude, wire::kMaxActionNameBytes));
  LE_TRY(wire::CheckSentAction(given.action));
  // A class that is generated from /schema sends null for the fields that it does not use.
  std::erase_if(given.action.others, [](const auto& field) { return field.second.data == "\xc0"; });
  // OpenEnv's typed actions always carry a map, empty unless the program filled it.
  if (given.metadata && given.metadata->data == "\x80") given.metadata.reset();
  return ParsedAction{{std::move(given.action)}, std::move(given.metadata)};
}

}  // namespace layoutenv::gateway
