#include "common/codec/value.h"

#include <cmath>
#include <memory_resource>
#include <msgpack/null_visitor.hpp>
#include <msgpack/unpack.hpp>

#include "common/codec/writer.h"
#include "common/core/text.h"

namespace layoutenv::codec {
namespace {

// Builds the tree without recursion or exceptions. Every value takes at least a byte of input, so
// a header that promises more than the input can hold is refused before anything is allocated.
class TreeBuilder : public msgpack::null_visitor {
 public:
  TreeBuilder(std::pmr::memory_resource& memory, std::size_t bytes, std::size_t max_values)
      : memory_(memory), bytes_(bytes), max_values_(max_values) {}

  const Value& root() const { return root_; }
  Error TakeError() { return std::move(error_); }

  bool visit_nil() { return Put(msgpack::type::NIL, {}); }
  bool visit_boolean(bool v) { return Put(msgpack::type::BOOLEAN, {.boolean = v}); }
  bool visit_positive_integer(std::uint64_t v) {
    return Put(msgpack::type::POSITIVE_INTEGER, {.u64 = v});
  }
  bool visit_negative_integer(std::int64_t v) {
    return Put(v < 0 ? msgpack::type::NEGATIVE_INTEGER : msgpack::type::POSITIVE_INTEGER,
               {.i64 = v});
  }
  bool visit_float32(float v) { return visit_float64(v); }
  bool visit_float64(double v) { return Put(msgpack::type::FLOAT64, {.f64 = v}); }
  bool visit_str(const char* v, std::uint32_t size) {
    return Put(msgpack::type::STR, {.str = {size, v != nullptr ? v : ""}});
  }
  bool visit_bin(const char* v, std::uint32_t size) {
    return Put(msgpack::type::BIN, {.bin = {size, v != nullptr ? v : ""}});
  }
  bool visit_ext(const char*, std::uint32_t) {
    return Refuse(ErrorCode::kBadRequest, "MessagePack extension types are not allowed");
  }
  bool start_array(std::uint32_t size) {
    if (!Admit(size)) return false;
    auto* items = Allocate<Value>(size);
    Put(msgpack::type::ARRAY, {.array = {size, items}});
    open_[depth_++] = {items, nullptr};
    return true;
  }
  bool start_map(std::uint32_t size) {
    if (!Admit(std::size_t{2} * size)) return false;
    auto* entries = Allocate<msgpack::object_kv>(size);
    Put(msgpack::type::MAP, {.map = {size, entries}});
    open_[depth_++] = {nullptr, entries};
    return true;
  }
  bool start_array_item() { return Aim(open_[depth_ - 1].item++); }
  bool start_map_key() { return Aim(&open_[depth_ - 1].entry->key); }
  bool start_map_value() { return Aim(&open_[depth_ - 1].entry++->val); }
  bool end_array() { return end_map(); }
  bool end_map() {
    --depth_;
    return true;
  }
  void parse_error(std::size_t, std::size_t offset) {
    Refuse(ErrorCode::kBadRequest, fmt::format("not MessagePack: invalid byte at {}", offset));
  }
  void insufficient_bytes(std::size_t, std::size_t) { RefuseAsTruncated(); }

 private:
  struct Container {
    Value* item;
    msgpack::object_kv* entry;
  };

  template <class T>
  T* Allocate(std::size_t count) {
    return static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T)));
  }
  bool Aim(Value* next) {
    next_ = next;
    return true;
  }
  bool Put(msgpack::type::object_type type, Value::union_type content) {
    next_->type = type;
    next_->via = content;
    return true;
  }
  bool Admit(std::size_t count) {
    values_ += count;
    if (values_ > bytes_) return RefuseAsTruncated();
    if (values_ > max_values_) {
      return Refuse(ErrorCode::kTooLarge, fmt::format("more than {} values", max_values_));
    }
    return depth_ < kMaxDepth ||
           Refuse(ErrorCode::kBadRequest, fmt::format("nested deeper than {} levels", kMaxDepth));
  }
  bool RefuseAsTruncated() {
    return Refuse(ErrorCode::kBadRequest, "not MessagePack, or cut short: it ends inside a value");
  }
  bool Refuse(ErrorCode code, std::string message) {
    error_ = {code, std::move(message)};
    return false;
  }

  std::pmr::memory_resource& memory_;
  std::size_t bytes_;
  std::size_t max_values_;
  std::size_t values_ = 0;
  std::size_t depth_ = 0;
  std::array<Container, kMaxDepth> open_;
  Value root_;
  Value* next_ = &root_;
  Error error_;
};

}  // namespace

// Most messages fit the first block, and so need no allocation.
struct Parser::Arena {
  std::array<std::byte, 8192> first_block;
  std::pmr::monotonic_buffer_resource memory{first_block.data(), first_block.size()};
};

Parser::Parser(std::size_t max_values)
    : arena_(std::make_unique_for_overwrite<Arena>()), max_values_(max_values) {}

Parser::Parser(Parser&& other) noexcept = default;
Parser& Parser::operator=(Parser&& other) noexcept = default;
Parser::~Parser() = default;

// Inlining the library's steps, which run for every value, saves a quarter of the time.
[[gnu::flatten]] Result<Value> Parser::Parse(std::string_view bytes) {
  if (bytes.empty()) return BadRequest("not MessagePack: it is empty");
  arena_->memory.release();
  TreeBuilder builder(arena_->memory, bytes.size(), max_values_);
  std::size_t offset = 0;
  if (!msgpack::parse(bytes.data(), bytes.size(), offset, builder)) {
    return Failure(builder.TakeError());
  }
  if (offset != bytes.size()) {
    return BadRequest("not one MessagePack value: {} bytes follow the first{}",
                      bytes.size() - offset, bytes.front() == '{' ? " (it looks like JSON)" : "");
  }
  return builder.root();
}

const Value* Find(const Value& map, std::string_view key) {
  for (const auto& entry : Entries(map)) {
    if (Text(entry.key) == key) return entry.val.is_nil() ? nullptr : &entry.val;
  }
  return nullptr;
}

std::string Describe(const Value& value) {
  switch (value.type) {
    case msgpack::type::BOOLEAN:
      return value.via.boolean ? "true" : "false";
    case msgpack::type::POSITIVE_INTEGER:
      return fmt::format("{}", value.via.u64);
    case msgpack::type::NEGATIVE_INTEGER:
      return fmt::format("{}", value.via.i64);
    case msgpack::type::FLOAT64:
      return fmt::format("{}", value.via.f64);
    case msgpack::type::STR:
      return "the text " + Quote(Text(value));
    case msgpack::type::BIN:
      return fmt::format("{} bytes of binary data", value.via.bin.size);
    case msgpack::type::ARRAY:
      return fmt::format("a list of {}", value.via.array.size);
    case msgpack::type::MAP:
      return "a map";
    default:
      return "nil";
  }
}

Failure Expected(std::string_view what, const Value& value) {
  return BadRequest("expected {}, got {}", what, Describe(value));
}

Result<double> ReadNumber(const Value& value) {
  if (value.type == msgpack::type::POSITIVE_INTEGER) return static_cast<double>(value.via.u64);
  if (value.type == msgpack::type::NEGATIVE_INTEGER) return static_cast<double>(value.via.i64);
  if (value.type != msgpack::type::FLOAT64) return Expected("a number", value);
  if (!std::isfinite(value.via.f64)) return Expected("a finite number", value);
  return value.via.f64 + 0.0;
}

Result<std::int64_t> ReadInteger(const Value& value, std::int64_t least, std::int64_t most) {
  std::optional<std::int64_t> integer;
  if (value.type == msgpack::type::NEGATIVE_INTEGER) {
    integer = value.via.i64;
  } else if (value.type == msgpack::type::POSITIVE_INTEGER) {
    if (std::in_range<std::int64_t>(value.via.u64)) integer = value.via.i64;
  } else if (value.type == msgpack::type::FLOAT64 && std::trunc(value.via.f64) == value.via.f64) {
    if (std::abs(value.via.f64) < 0x1p63) integer = static_cast<std::int64_t>(value.via.f64);
  } else {
    return Expected("an integer", value);
  }
  if (integer && *integer >= least && *integer <= most) return *integer;
  return Expected(fmt::format("an integer from {} to {}", least, most), value);
}

Result<std::string_view> ReadText(const Value& value) {
  if (!IsText(value)) return Expected("text", value);
  if (!IsUtf8(Text(value))) return Expected("text in UTF-8", value);
  return Text(value);
}

void Writer::Copy(const Value& value) {
  switch (value.type) {
    case msgpack::type::BOOLEAN:
      Bool(value.via.boolean);
      break;
    case msgpack::type::POSITIVE_INTEGER:
      Unsigned(value.via.u64);
      break;
    case msgpack::type::NEGATIVE_INTEGER:
      Integer(value.via.i64);
      break;
    case msgpack::type::FLOAT64:
      Number(value.via.f64);
      break;
    case msgpack::type::STR:
      Text(codec::Text(value));
      break;
    case msgpack::type::BIN:
      Binary({value.via.bin.ptr, value.via.bin.size});
      break;
    case msgpack::type::ARRAY:
      Array(value.via.array.size);
      for (const Value& item : Items(value)) Copy(item);
      break;
    case msgpack::type::MAP:
      Map(value.via.map.size);
      for (const auto& entry : Entries(value)) {
        Copy(entry.key);
        Copy(entry.val);
      }
      break;
    default:
      Nil();
  }
}

}  // namespace layoutenv::codec
