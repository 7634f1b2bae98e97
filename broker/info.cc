#include "broker/info.h"

#include "common/core/version.h"
#include "common/transport/limits.h"

namespace layoutenv::broker {

std::string Info::ToReply(const transport::RequestId& id, const transport::Hello& fleet) const {
  Limits all_limits = codec::Unpack<Limits>(fleet.limits.data).value_or(Limits());
  all_limits.insert(limits.begin(), limits.end());
  all_limits.insert({{"message_bytes", transport::kMaxMessageBytes},
                     {"message_values", transport::kMaxValues},
                     {"nesting", codec::kMaxDepth},
                     {"id_bytes", transport::kMaxIdBytes},
                     {"batch", transport::kMaxBatch}});

  using Fields = std::map<std::string, codec::Packed>;
  Fields fields = codec::Unpack<Fields>(fleet.info.data).value_or(Fields());
  fields.try_emplace("rules", codec::Packed{codec::Pack(std::vector<std::string>())});
  fields.try_emplace("tasks", codec::Packed{codec::Pack(Fields())});
  fields.try_emplace("datasets", codec::Packed{codec::Pack(Fields())});
  fields["ready"] = {codec::Pack(ready)};
  fields["version"] = {codec::Pack(Version())};
  fields["protocol"] = {codec::Pack(transport::kProtocolVersion)};
  fields["workers"] = {codec::Pack(workers)};
  fields["shards"] = {codec::Pack(fleet.shards)};
  fields["limits"] = {codec::Pack(all_limits)};

  codec::Writer writer;
  transport::WriteReplyHead(writer, id, fields.size());
  for (const auto& [name, value] : fields) codec::FieldWriter{writer}(name, value);
  return std::move(writer).Take();
}

}  // namespace layoutenv::broker
