#include "common/wire/requests.h"

#include <algorithm>

#include "common/codec/json.h"

namespace layoutenv::wire {
namespace {

std::size_t DepthOf(const codec::Value& value) {
  std::size_t deepest = 0;
  for (const auto& item : codec::Items(value)) deepest = std::max(deepest, 1 + DepthOf(item));
  for (const auto& entry : codec::Entries(value))
    deepest = std::max(deepest, 1 + DepthOf(entry.val));
  return deepest;
}

}  // namespace

Result<std::string> NoteToJson(const codec::Packed& note) {
  codec::Parser parser;
  const codec::Value value = LE_TRY(parser.Parse(note.data));
  if (DepthOf(value) > kMaxNoteDepth) {
    return BadRequest("nested deeper than {} levels", kMaxNoteDepth);
  }
  std::string json = LE_TRY(codec::ValueToJson(value));
  if (json.size() <= kMaxNoteBytes) return json;
  return Fail(ErrorCode::kTooLarge, "{} bytes as JSON are more than the limit of {}", json.size(),
              kMaxNoteBytes);
}

Result<std::optional<codec::Packed>> NoteOfStep(const StepRecord& step) {
  if (!step.note) return std::nullopt;
  const auto read = [&]() -> Result<codec::Packed> {
    codec::Packed note{LE_TRY(codec::JsonToMessagePack(*step.note))};
    LE_TRY(NoteToJson(note));
    return note;
  };
  Result<codec::Packed> note = read();
  if (note) return *std::move(note);
  return Fail(ErrorCode::kInternal, "the note of step {} is damaged: {}", step.number,
              note.error().Text());
}

Result<> CheckSentAction(const Action& a) {
  if (std::max({a.action.size(), a.param.size(), a.magnitude.size()}) > kMaxActionNameBytes) {
    return Fail(ErrorCode::kTooLarge, "a name is longer than the limit of {} bytes",
                kMaxActionNameBytes);
  }
  if (a.others.empty()) return {};
  LE_TRY(CheckFields(a, AllOwnActionFields()));
  // They are stored as JSON, like a note.
  if (LE_TRY(NoteToJson({codec::Pack(a.others)})).size() <= kMaxOwnFieldBytes) return {};
  return Fail(ErrorCode::kTooLarge, "its fields are longer than the limit of {} bytes",
              kMaxOwnFieldBytes);
}

}  // namespace layoutenv::wire

namespace layoutenv::codec {

Result<> Codec<wire::SentAction>::Read(const Value& value, wire::SentAction& out) {
  if (IsMap(value)) {
    LE_TRY(codec::Read(value, out.action));
    // A list needs no name, and would otherwise have that of NO_OP.
    if (out.action.action == "NO_OP" && Find(value, "edits") != nullptr) out.action.action = "LIST";
    return wire::CheckSentAction(out.action);
  }
  if (IsArray(value)) {
    out.action = Action{0, "LIST"}.With("edits", LE_TRY(Decode<Packed>(value)));
    return wire::CheckSentAction(out.action);
  }
  if (!ReadNumber(value)) return Expected("a map, a flat index or a list of edits", value);
  // An index beyond 2^63 is as far out of range as the largest one.
  const bool huge = value.type == msgpack::type::POSITIVE_INTEGER && value.via.i64 < 0;
  out.action = Action::FromFlat(huge ? INT64_MAX : LE_TRY(Decode<std::int64_t>(value)));
  return {};
}

void Codec<wire::SentAction>::Write(Writer& writer, const wire::SentAction& sent) {
  const std::optional<int> flat_index = ExactFlatIndex(sent.action);
  flat_index ? writer.Integer(*flat_index) : codec::Write(writer, sent.action);
}

}  // namespace layoutenv::codec
