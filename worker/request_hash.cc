#include "worker/request_hash.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "common/core/hash.h"

namespace layoutenv::worker {
namespace {

// MessagePack in one spelling: a map has its keys in order, and none that is nil or at its default.
class CanonicalForm {
 public:
  static std::string Of(const auto& value) {
    codec::Writer writer;
    Write(writer, value);
    return std::move(writer).Take();
  }

 private:
  // A visitor of Fields.
  struct Entries {
    void operator()(std::string_view name, const auto& value) { forms.emplace(name, Of(value)); }
    template <class T>
    void operator()(std::string_view name, const std::optional<T>& value) {
      if (value) (*this)(name, *value);
    }
    void Required(std::string_view name, const auto& value) { (*this)(name, value); }

    std::map<std::string_view, std::string> forms;
  };

  static void Write(codec::Writer& writer, const Entries& entries) {
    writer.Map(entries.forms.size());
    for (const auto& [name, form] : entries.forms) {
      writer.Text(name);
      writer.Raw(form);
    }
  }

  template <codec::Record T>
  static void Write(codec::Writer& writer, const T& record) {
    const T usual{};
    Entries defaults;
    T::Fields(usual, defaults);
    Entries entries;
    T::Fields(record, entries);
    std::erase_if(entries.forms, [&](const auto& entry) {
      return std::ranges::find(defaults.forms, entry) != defaults.forms.end();
    });
    Write(writer, entries);
  }

  template <class T>
  static void Write(codec::Writer& writer, const std::map<std::string, T>& map) {
    Entries entries;
    for (const auto& [name, value] : map) entries(name, value);
    Write(writer, entries);
  }

  template <class T>
  static void Write(codec::Writer& writer, const std::vector<T>& list) {
    writer.Array(list.size());
    for (const T& item : list) Write(writer, item);
  }

  static void Write(codec::Writer& writer, const PictureChoice& choice) {
    choice.options ? Write(writer, *choice.options) : writer.Bool(false);
  }

  template <class T>
  static void Write(codec::Writer& writer, const T& plain) {
    codec::Write(writer, plain);
  }
};

std::int64_t HashRequest(const auto& request) {
  return static_cast<std::int64_t>(StableHash(CanonicalForm::Of(request)));
}

}  // namespace

ResetHasher::ResetHasher(const ResetOptions& options) : options_hash_(HashRequest(options)) {}

std::int64_t HashFork(wire::ForkRequest request) {
  request.new_episode_id.reset();
  return HashRequest(request);
}

}  // namespace layoutenv::worker
