#include "dataset/catalog.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "common/codec/codec.h"
#include "common/core/hash.h"
#include "common/core/log.h"
#include "common/core/names.h"
#include "common/core/text.h"
#include "dataset/dataset.h"
#include "dataset/generator/generator.h"
#include "dataset/reader.h"
#include "dataset/record_media.h"

namespace layoutenv {
namespace {

namespace fs = std::filesystem;

// Ends the dataset's name in the media paths of a drawn layout.
constexpr std::string_view kNameMark = "::";

// The records of one file, or of all the RICO screens in one folder.
struct RecordGroup {
  fs::path path;    // Absolute: the file, or that folder.
  fs::path folder;  // Where its media paths start.
  std::vector<Record> records = {};

  // From the shortest to the least likely to be taken.
  std::array<std::string, 3> PossibleNames() const {
    const fs::path parent = path.parent_path().filename();
    const fs::path bare = path == folder ? path.filename() : path.stem();
    return {Printable(bare.string()), Printable((parent / bare).string()),
            Printable((parent / path.filename()).string())};
  }
};

Result<std::vector<RecordGroup>> ReadGroups(const fs::path& input) {
  std::error_code error;
  const bool is_folder = fs::is_directory(input, error);
  std::vector<RecordGroup> groups;
  std::map<fs::path, std::size_t> by_path;
  std::shared_ptr<const RecordSource> source;
  std::size_t group = 0;
  ReadReport report;
  LE_TRY(ScanLayouts(input, {}, report, [&](Record&& record, Sample&&) -> Result<> {
    if (record.source != source) {
      source = record.source;
      const bool is_screen = is_folder && source->format == "rico";
      const fs::path path = is_screen ? source->folder : source->folder / source->path.filename();
      group = by_path.emplace(path, groups.size()).first->second;
      if (group == groups.size()) groups.push_back({path, source->folder});
    }
    record.own_keys = {};  // A server has no use for them, and they may be most of the file.
    groups[group].records.push_back(std::move(record));
    return {};
  }));
  if (groups.empty() && !is_folder) return report.NothingUsable(input.string());
  for (const ProblemTally& tally : report.Tallies()) {
    const Cause cause = tally.first.cause;
    if (cause == Cause::kNoPicture) continue;
    log::Warning("{} {} ({}), such as {}", Skips(cause) ? "skipped" : "warned of", tally.count,
                 Name(cause), tally.first.Text());
  }
  return groups;
}

// The shortest name that no other group would have, so that the order of the paths does not matter.
Result<std::vector<std::string>> NameGroups(const std::vector<RecordGroup>& groups) {
  std::array<std::map<std::string, int>, 3> uses;
  uses[0][std::string(kBuiltinDataset)] = 1;
  for (const std::string_view version : Names(Generator{})) uses[0][std::string(version)] = 1;
  for (const RecordGroup& group : groups) {
    const auto possible = group.PossibleNames();
    for (std::size_t k = 0; k < uses.size(); ++k) ++uses[k][possible[k]];
  }
  std::vector<std::string> names;
  for (const RecordGroup& group : groups) {
    const auto possible = group.PossibleNames();
    std::size_t k = 0;
    while (k < uses.size() && uses[k][possible[k]] > 1) ++k;
    if (k == uses.size()) {
      return BadRequest("{} and another dataset would both be named {}; rename one",
                        Printable(group.path.string()), Quote(possible.back()));
    }
    names.push_back(possible[k]);
  }
  return names;
}

// Of all that an episode takes from the record, but the content of its media files. Runs of
// layoutenv-agent are resumed by it, so it must never change.
std::uint64_t Fingerprint(const Record& record) {
  const Layout& layout = record.layout;
  std::string text =
      fmt::format("{}|{}|{}|{}|{}|{}|{}|{}|{}", layout.id, layout.width, layout.height,
                  layout.image_path, layout.saliency_image_path, record.task,
                  record.noise.value_or(-1), record.max_steps.value_or(-1), Name(SplitOf(record)));
  for (const Element& e : layout.elements) {
    fmt::format_to(std::back_inserter(text), "|{}|{}|{}|{}|{}|{}|{}|{}", e.type, e.text, e.box.cx,
                   e.box.cy, e.box.w, e.box.h, e.font_size, e.layer_image_path);
    if (e.locked || !e.group.empty()) text += fmt::format("|{}|{}", e.locked, e.group);
  }
  if (!layout.brief.empty()) text += codec::Pack(layout.brief);
  return StableHash(text);
}

DatasetInfo Describe(std::string name, const Dataset& dataset) {
  std::size_t most_elements = 0;
  std::uint64_t digest = 0;
  for (const Record& record : dataset.records()) {
    most_elements = std::max(most_elements, record.layout.elements.size());
    digest += Fingerprint(record);
  }
  return {std::move(name),
          dataset.records().size(),
          dataset.Count(Split::kTrain),
          dataset.Count(Split::kVal),
          dataset.Count(Split::kTest),
          dataset.TaskNames(),
          most_elements,
          fmt::format("{:016x}", digest),
          dataset.TaskNames(Split::kTest)};
}

}  // namespace

struct Catalog::Contents {
  struct Entry {
    fs::path path;
    fs::path folder;
    Dataset dataset;
    // The records that have several saliency maps, by the path of the first.
    std::map<std::string, std::size_t, std::less<>> with_several_maps = {};
  };

  // Null for the built-in dataset.
  const Entry* EntryOf(const DatasetInfo* info) const {
    return info == infos.data() ? nullptr : &entries[info - infos.data() - 1];
  }

  Result<const Entry*> EntryWithRecords(const DatasetInfo* info) const {
    if (const Entry* entry = EntryOf(info)) return entry;
    return BadField("dataset", "the built-in dataset has seeds, not records; name another");
  }

  // The owner of a file that is served has not offered whatever else lies beside it.
  Result<std::string> Read(const fs::path& base, std::string_view path) const {
    const fs::path named = (base / path).lexically_normal();
    if (!media.Contain(named) || whole_folders.Contain(named) ||
        named_media.contains(named.native())) {
      return media.Read(base, path);
    }
    return Fail(ErrorCode::kNotFound,
                "no layout of the server names {}; send the file's bytes, or serve its folder",
                Quote(path));
  }

  void NameMedia(const Entry& entry, const Layout& layout) {
    const auto add = [&](const std::string& path) {
      if (path.empty()) return;
      const fs::path named = (entry.folder / path).lexically_normal();
      if (!whole_folders.Contain(named)) named_media.insert(named.native());
    };
    add(layout.image_path);
    add(layout.saliency_image_path);
    for (const Element& element : layout.elements) add(element.layer_image_path);
  }

  MediaFolders media;
  MediaFolders whole_folders;  // Those that are served themselves.
  std::unordered_set<std::string> named_media;
  std::vector<DatasetInfo> infos;
  std::vector<Entry> entries;  // For all infos but the first.
};

namespace {

Generator VersionOf(std::string_view dataset) {
  return dataset == Name(Generator::kV1) ? Generator::kV1 : Generator::kV2;
}

Design HandOut(const DatasetInfo& info, const Record& record) {
  Design drawn{record.layout, record.noise, record.max_steps, SplitOf(record)};
  const auto qualify = [&](std::string& path) {
    if (!path.empty()) path = fmt::format("{}{}{}", info.name, kNameMark, path);
  };
  qualify(drawn.layout.image_path);
  qualify(drawn.layout.saliency_image_path);
  for (Element& element : drawn.layout.elements) qualify(element.layer_image_path);
  return drawn;
}

}  // namespace

Result<Catalog> Catalog::Open(const std::vector<fs::path>& paths) {
  auto contents = std::make_shared<Contents>();
  std::vector<RecordGroup> groups;
  for (const fs::path& path : paths) {
    for (RecordGroup& group : LE_TRY(ReadGroups(path))) {
      const bool is_new = std::ranges::count(groups, group.path, &RecordGroup::path) == 0;
      if (is_new) groups.push_back(std::move(group));
    }
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    LE_TRY(contents->media.Add(is_folder ? path : path.parent_path()));
    if (is_folder) LE_TRY(contents->whole_folders.Add(path));
  }

  DatasetInfo& builtin = contents->infos.emplace_back(DatasetInfo{std::string(kBuiltinDataset)});
  for (const Task& task : kTasks) builtin.tasks.emplace_back(task.name);
  builtin.tasks.emplace_back(kCustomTask.name);
  builtin.test_tasks = builtin.tasks;
  const std::vector<std::string> names = LE_TRY(NameGroups(groups));
  for (std::size_t i = 0; i < groups.size(); ++i) {
    Dataset dataset(std::move(groups[i].records));
    if (const auto& shared = dataset.shared(); !shared.empty()) {
      log::Warning("{} names different splits for copies of a layout ({} in all), such as {}",
                   names[i], shared.size(), dataset.records()[shared.front()].Where());
    }
    contents->infos.push_back(Describe(names[i], dataset));
    contents->entries.push_back({groups[i].path, groups[i].folder, std::move(dataset)});
    Contents::Entry& entry = contents->entries.back();
    for (std::size_t k = 0; k < entry.dataset.records().size(); ++k) {
      const Record& record = entry.dataset.records()[k];
      contents->NameMedia(entry, record.layout);
      if (record.other_saliency_paths.empty()) continue;
      entry.with_several_maps.emplace(record.layout.saliency_image_path, k);
    }
  }
  return Catalog(std::move(contents));
}

std::span<const DatasetInfo> Catalog::datasets() const { return contents_->infos; }

Result<const DatasetInfo*> Catalog::Find(std::string_view dataset) const {
  const std::vector<DatasetInfo>& infos = contents_->infos;
  if (dataset.empty() || ParseName<Generator>(dataset)) return infos.data();
  const auto named = std::ranges::find(infos, dataset, &DatasetInfo::name);
  if (named != infos.end()) return &*named;

  std::vector<const DatasetInfo*> meant;
  std::vector<std::string_view> names;
  for (const DatasetInfo& info : infos) {
    names.push_back(info.name);
    const Contents::Entry* entry = contents_->EntryOf(&info);
    if (entry && (entry->path.filename() == dataset || entry->folder.filename() == dataset)) {
      meant.push_back(&info);
    }
  }
  if (meant.size() == 1) return meant.front();
  return BadField("dataset", "{} is not one of {}", Quote(dataset), Printable(Join(names), 1000));
}

Result<DatasetLabel> Catalog::LabelOf(std::string_view dataset) const {
  const DatasetInfo& info = *LE_TRY(Find(dataset));
  return DatasetLabel{
      info.name == kBuiltinDataset ? std::string(Name(VersionOf(dataset))) : info.name,
      info.digest};
}

Result<Design> Catalog::Draw(std::string_view dataset, Split split, const Task& task,
                             std::uint64_t seed) const {
  const DatasetInfo* info = LE_TRY(Find(dataset));
  if (const Contents::Entry* entry = contents_->EntryOf(info)) {
    return HandOut(*info, *LE_TRY(entry->dataset.Draw(split, task, seed)));
  }
  const Generator version = VersionOf(dataset);
  const int most =
      task.name == kCustomTask.name ? kNoiseTasks.back().max_elements : task.max_elements;
  if (version == Generator::kV1 && task.start == StartKind::kPile) {
    return BadField("task", "{} has no layout for {}", Name(version), task.name);
  }
  return Design{GenerateLayout(version, split, seed, task.min_elements, most), {}, {}, split};
}

Result<Design> Catalog::RecordById(std::string_view dataset, std::string_view id) const {
  const DatasetInfo* info = LE_TRY(Find(dataset));
  const Record* record = LE_TRY(contents_->EntryWithRecords(info))->dataset.Find(id);
  if (record != nullptr && !id.empty()) return HandOut(*info, *record);
  return Fail(ErrorCode::kNotFound, "no layout of {} has the id {}", Quote(info->name), Quote(id));
}

Result<Design> Catalog::RecordAt(std::string_view dataset, std::size_t index) const {
  const DatasetInfo* info = LE_TRY(Find(dataset));
  const auto& records = LE_TRY(contents_->EntryWithRecords(info))->dataset.records();
  if (index < records.size()) return HandOut(*info, records[index]);
  return Fail(ErrorCode::kNotFound, "{} has the layouts 0 to {}, not {}", Quote(info->name),
              records.size() - 1, index);
}

Result<std::string> Catalog::ReadMedia(std::string_view path) const {
  const MediaFolders& media = contents_->media;
  for (const DatasetInfo& info : datasets().subspan(1)) {
    if (path.starts_with(info.name) && path.substr(info.name.size()).starts_with(kNameMark)) {
      const Contents::Entry& entry = *contents_->EntryOf(&info);
      path.remove_prefix(info.name.size() + kNameMark.size());
      const auto several = entry.with_several_maps.find(path);
      if (several == entry.with_several_maps.end()) return contents_->Read(entry.folder, path);
      return MergeSaliencyMaps(entry.dataset.records()[several->second]);
    }
  }
  Result<std::string> bytes =
      Fail(ErrorCode::kForbidden, "{} cannot be read, as the server has no --dataset folder",
           Quote(path));
  for (const fs::path& folder : media.folders()) {
    Result<std::string> read = contents_->Read(folder, path);
    if (read) return read;
    if (&folder == media.folders().data() || bytes.error().code == ErrorCode::kNotFound) {
      bytes = std::move(read);
    }
  }
  return bytes;
}

}  // namespace layoutenv
