#include "common/transport/link.h"

#include <sys/utsname.h>

#include <bit>
#include <utility>

namespace layoutenv::transport {
namespace {

static_assert(std::endian::native == std::endian::little, "the link's integers are little-endian");

constexpr std::uint64_t kLinkMagic = 0x33'4B'4E'49'4C'45'4C'C1;  // "\xC1LELINK3"

struct FrameHeader {
  std::uint64_t magic;
  std::uint64_t session;
  std::uint64_t sequence;
};

struct RecordHeader {
  std::uint64_t ticket;
  ClientId client;
  std::uint32_t payload_bytes;
  std::uint16_t name_bytes;
  std::uint8_t shard;
  RecordKind kind;
};

template <class Header>
void AppendHeader(std::string& bytes, const Header& header) {
  static_assert(std::has_unique_object_representations_v<Header>);
  bytes.append(reinterpret_cast<const char*>(&header), sizeof header);
}

template <class Header>
bool TakeHeader(std::string_view& bytes, Header& header) {
  if (bytes.size() < sizeof header) return false;
  bytes.copy(reinterpret_cast<char*>(&header), sizeof header);
  bytes.remove_prefix(sizeof header);
  return true;
}

}  // namespace

Result<> ReadFrame(std::string_view bytes, Frame& frame) {
  FrameHeader header{};
  if (!TakeHeader(bytes, header) || header.magic != kLinkMagic) {
    return BadRequest("not a frame of this version's link between broker and workers");
  }
  frame.session = header.session;
  frame.sequence = header.sequence;
  frame.records.clear();
  while (!bytes.empty()) {
    RecordHeader record{};
    if (!TakeHeader(bytes, record) ||
        bytes.size() < std::size_t{record.payload_bytes} + record.name_bytes) {
      return BadRequest("a frame of the link ends inside a record");
    }
    frame.records.push_back({record.kind, record.shard, record.ticket,
                             bytes.substr(0, record.payload_bytes),
                             bytes.substr(record.payload_bytes, record.name_bytes), record.client});
    bytes.remove_prefix(std::size_t{record.payload_bytes} + record.name_bytes);
  }
  return {};
}

std::optional<Work> Work::From(const Record& record) {
  std::string_view bytes = record.payload;
  Work work;
  if (!TakeHeader(bytes, work) || !bytes.empty()) return std::nullopt;
  return work;
}

Record Work::ToRecord() const {
  static_assert(std::has_unique_object_representations_v<Work>);
  return {.kind = RecordKind::kWork,
          .payload = {reinterpret_cast<const char*>(this), sizeof(Work)}};
}

std::string HostName() {
  utsname system{};
  return uname(&system) == 0 ? Printable(system.nodename) : "";
}

FrameWriter::FrameWriter(std::uint64_t session) : session_(session) { Begin(); }

void FrameWriter::Begin() { AppendHeader(bytes_, FrameHeader{kLinkMagic, session_, sequence_++}); }

void FrameWriter::Add(const Record& record) {
  AppendHeader(
      bytes_,
      RecordHeader{record.ticket, record.client, static_cast<std::uint32_t>(record.payload.size()),
                   static_cast<std::uint16_t>(record.name.size()), record.shard, record.kind});
  bytes_.append(record.payload).append(record.name);
}

void FrameWriter::Reserve(std::size_t records, std::size_t bytes) {
  bytes_.reserve(bytes_.size() + records * sizeof(RecordHeader) + bytes);
}

bool FrameWriter::has_records() const { return bytes_.size() > sizeof(FrameHeader); }

std::string FrameWriter::Take() {
  std::string frame = std::exchange(bytes_, {});
  Begin();
  return frame;
}

}  // namespace layoutenv::transport
