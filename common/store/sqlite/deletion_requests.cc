#include "common/store/sqlite/deletion_requests.h"

#include "common/codec/codec.h"
#include "common/store/sqlite/files.h"
#include "common/store/sqlite/reserve.h"

namespace layoutenv::store::sqlite {

struct DeletionAnswer {
  std::string id;
  std::int64_t freed = 0;
  std::optional<std::string> failure;

  static void Fields(auto& self, auto& field) {
    field.Required("id", self.id);
    LE_VISIT(freed, failure);
  }
};

namespace {

template <class T>
std::optional<T> ReadPacked(const fs::path& path) {
  if (!Exists(path)) return std::nullopt;
  const Result<std::string> bytes = ReadFile(path, 1U << 20U);
  Result<T> value = bytes ? codec::Unpack<T>(*bytes) : Failure(bytes.error());
  return value ? std::optional(std::move(*value)) : std::nullopt;
}

}  // namespace

Result<> DeletionRequestFiles::Post(const DeletionRequest& request) const {
  return Exists(PathOf("request")) ? Result<>() : Write("request", codec::Pack(request));
}

std::optional<Result<std::int64_t>> DeletionRequestFiles::ReadAnswer(
    const DeletionRequest& request) const {
  const std::optional<DeletionAnswer> answer = ReadPacked<DeletionAnswer>(PathOf("answer"));
  if (!answer || answer->id != request.id) return std::nullopt;
  if (!answer->failure) return answer->freed;
  return Result<std::int64_t>(Fail(ErrorCode::kUnavailable, "{}", Printable(*answer->failure)));
}

void DeletionRequestFiles::Clear() const {
  std::error_code ignored;
  for (const char* kind : {"request", "answer"}) fs::remove(PathOf(kind), ignored);
}

std::optional<DeletionRequest> DeletionRequestFiles::ReadRequest() const {
  return ReadPacked<DeletionRequest>(PathOf("request"));
}

void DeletionRequestFiles::Answer(const DeletionRequest& request,
                                  const Result<std::int64_t>& freed) const {
  DeletionAnswer answer{request.id, freed.value_or(0)};
  if (!freed) answer.failure = freed.error().Text();
  // Without an answer the request comes again.
  static_cast<void>(Write("answer", codec::Pack(answer)));
  std::error_code ignored;
  fs::remove(PathOf("request"), ignored);
}

fs::path DeletionRequestFiles::PathOf(std::string_view kind) const {
  return shard_.parent_path() / fmt::format(".{}.{}", shard_.stem().string(), kind);
}

Result<> DeletionRequestFiles::Write(std::string_view kind, std::string_view bytes) const {
  const fs::path path = PathOf(kind);
  if (!WriteFile(path, bytes)) {
    ReleaseReserve(shard_.parent_path(), Purpose::kDeleting);
    LE_TRY(WriteFile(path, bytes));
  }
  ShareLike(shard_, path);
  return {};
}

}  // namespace layoutenv::store::sqlite
