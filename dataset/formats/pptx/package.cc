#include "dataset/formats/pptx/package.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "common/core/text.h"

namespace layoutenv::formats::pptx {
namespace {

// A deck that passes one of these limits is refused. They are on all parts together, on all XML
// that is read, and on one part. A master's shapes count again for each slide that shows them.
constexpr std::size_t kMaxUnpackedBytes = std::size_t{1} << 30U;
constexpr std::size_t kMaxReadBytes = std::size_t{128} << 20U;
constexpr std::ptrdiff_t kMaxReadTags = 3'000'000;
constexpr std::size_t kMaxPartBytes = std::size_t{16} << 20U;
// A tag of a few bytes takes over a hundred in memory, with the space that follows it.
constexpr std::ptrdiff_t kMaxPartTags = 500'000;
constexpr std::size_t kMaxPartNameBytes = 512;

constexpr std::string_view kOleSignature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

// An OLE container names its streams in UTF-16.
bool HasOleStream(std::string_view bytes, std::string_view name) {
  std::string wide;
  for (const char letter : name) wide.append({letter, '\0'});
  return bytes.find(wide) != std::string_view::npos;
}

Failure RefuseOleContainer(std::string_view bytes) {
  if (HasOleStream(bytes, "EncryptedPackage")) {
    return BadRequest("the file is encrypted; save the deck without a password");
  }
  if (HasOleStream(bytes, "PowerPoint Document")) {
    return BadRequest("the deck is in the old .ppt format; save it as .pptx");
  }
  return BadRequest(
      "the file is an old or encrypted Office file; save a deck as .pptx without a password, or a "
      "table as CSV");
}

}  // namespace

std::string Part::Text() const {
  std::ostringstream saved;
  document->save(saved, "", pugi::format_raw | pugi::format_no_declaration, pugi::encoding_utf8);
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n";
  for (const char byte : saved.view()) {
    // pugixml writes a carriage return as it is, and that would be read as a line feed.
    if (byte == '\r') {
      text += "&#13;";
    } else {
      text += byte;
    }
  }
  return text;
}

bool IsOfficeContainer(std::string_view bytes) {
  return bytes.starts_with("PK\3\4") || bytes.starts_with(kOleSignature);
}

Result<Package> Package::Open(std::string_view bytes) {
  if (bytes.starts_with(kOleSignature)) return RefuseOleContainer(bytes);
  return Package(LE_TRY(ZipArchive::Open(bytes, kMaxUnpackedBytes)));
}

Result<> Package::Count(std::size_t bytes) {
  bytes_read_ += bytes;
  if (bytes_read_ <= kMaxReadBytes) return {};
  return Fail(ErrorCode::kTooLarge,
              "the slides unpack to more than the limit of {} MiB; split the deck",
              kMaxReadBytes >> 20U);
}

Result<Part> Package::Read(std::string_view name) {
  const ZipArchive::Entry* entry = archive_.Find(name);
  if (entry == nullptr) return BadRequest("the part {} is missing", Quote(name));
  if (entry->size > kMaxPartBytes) {
    return Fail(ErrorCode::kTooLarge, "{} unpacks to {} bytes, more than the limit of {} MiB",
                Quote(name), entry->size, kMaxPartBytes >> 20U);
  }
  LE_TRY(Count(entry->size));
  const std::string bytes = LE_TRY(archive_.Unpack(*entry));
  const std::ptrdiff_t tags = std::ranges::count(bytes, '<');
  if (tags > kMaxPartTags) {
    return Fail(ErrorCode::kTooLarge, "{} has more than the limit of {} XML tags", Quote(name),
                kMaxPartTags);
  }
  tags_read_ += tags;
  if (tags_read_ > kMaxReadTags) {
    return Fail(ErrorCode::kTooLarge,
                "the slides have more than the limit of {} XML tags; split the deck", kMaxReadTags);
  }
  Part part{entry->name, std::make_unique<pugi::xml_document>()};
  // pugixml parses without recursion, and expands no entity that a document defines.
  constexpr unsigned kKeepAll =
      pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments | pugi::parse_pi;
  const auto parsed = part.document->load_buffer(bytes.data(), bytes.size(), kKeepAll);
  if (!parsed) {
    return BadRequest("{} is not valid XML at byte {}: {}", Quote(name), parsed.offset,
                      parsed.description());
  }
  return part;
}

Result<Part> Package::Read(std::string_view name, std::string_view root) {
  if (name.empty()) return BadRequest("the deck does not say which is its <{}> part", root);
  Part part = LE_TRY(Read(name));
  if (LocalName(part.root()) != root) return BadRequest("{} is no <{}> part", Quote(name), root);
  return part;
}

Result<Relationships> Package::RelationshipsOf(std::string_view name) {
  const std::filesystem::path path(name);
  const std::filesystem::path folder = path.parent_path();
  const std::string list_name = (folder / "_rels" / path.filename()).string() + ".rels";
  Relationships found;
  if (archive_.Find(list_name) == nullptr) return found;
  const Part list = LE_TRY(Read(list_name, "Relationships"));
  for (const Node one : list.root()) {
    const std::string_view target = Attribute(one, "Target");
    if (target.empty() || Attribute(one, "TargetMode") == "External") continue;
    if (name.size() + target.size() > kMaxPartNameBytes) continue;
    LE_TRY(Count(kMaxPartNameBytes));
    const std::string part = ("/" / folder / target).lexically_normal().relative_path();
    const std::string_view type = Attribute(one, "Type");
    found.by_id.emplace(Attribute(one, "Id"), part);
    found.by_type.emplace(type.substr(type.rfind('/') + 1), part);
  }
  return found;
}

}  // namespace layoutenv::formats::pptx
