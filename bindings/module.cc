// The module layoutenv_engine._core. Only the package `layoutenv` of the same release calls it, and
// its errors are that package's. Options and results travel as MessagePack, as they do to a worker.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>
#include <unistd.h>

#include <bit>
#include <cstring>
#include <map>

#include "bindings/batch.h"
#include "bindings/functions.h"
#include "common/core/version.h"

namespace layoutenv::bindings {
namespace {

namespace nb = nanobind;

template <class T>
using Vector = nb::ndarray<T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using AnyArray = nb::ndarray<nb::c_contig, nb::device::cpu>;

template <class T>
T ValueOrRaise(Result<T> result) {
  if (result) return Unwrap(std::move(result));
  nb::dict body;
  body["code"] = Name(result.error().code);
  body["message"] = result.error().Text();
  const nb::object error = nb::module_::import_("layoutenv.errors").attr("error_from_wire")(body);
  PyErr_SetObject(error.type().ptr(), error.ptr());
  throw nb::python_error();
}

void Require(bool condition, const char* message) {
  if (!condition) throw nb::value_error(message);
}

std::string_view ViewOf(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
nb::bytes ToBytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }

// Python ends a daemon thread that wants the GIL while the interpreter exits, by unwinding its
// stack. Through nanobind's own guard that aborts the process, so this one lets the thread sleep.
class GilRelease {
 public:
  GilRelease() = default;
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      for (;;) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

auto WithoutGil(const auto& work) {
  const GilRelease release;
  return work();
}

Batch::Options ReadOptions(const nb::bytes& packed) {
  return std::make_shared<const ResetOptions>(
      ValueOrRaise(codec::Unpack<ResetOptions>(ViewOf(packed))));
}

// A row's later seeds come from SplitMix64, as `advance` draws them for a fleet in the client.
constexpr std::uint64_t kStreamStride = 0x9E3779B97F4A7C15;

std::int64_t NextSeed(std::uint64_t stream) {
  std::uint64_t mixed = stream + kStreamStride;
  mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
  return static_cast<std::int64_t>((mixed ^ (mixed >> 31U)) >> 11U);
}

// A Batch with the NumPy arrays that it writes. It checks all that a Batch takes for granted.
class PythonBatch {
 public:
  PythonBatch(const std::vector<std::string>& datasets, const nb::bytes& options, std::size_t rows,
              int max_elements, std::size_t threads, int step_limit, const nb::dict& arrays)
      : options_(ReadOptions(options)),
        batch_(ValueOrRaise(
                   WithoutGil([&] { return Catalog::Open({datasets.begin(), datasets.end()}); })),
               {rows, static_cast<std::size_t>(max_elements), threads, step_limit}) {
    ValueOrRaise(CheckRange("max_elements", max_elements, 1, kMaxElements));
    Use(arrays);
  }

  PythonBatch(const PythonBatch& other, const nb::dict& arrays)
      : options_(other.options_), batch_(other.Idle()) {
    Use(arrays);
  }

  // Without `packed` options, the episodes have the batch's own.
  void Reset(const Vector<const std::int64_t>& chosen, const Vector<const std::int64_t>& seeds,
             const nb::object& packed) {
    Require(chosen.size() == seeds.size(), "each row needs a seed");
    const Batch::Options options =
        packed.is_none() ? options_ : ReadOptions(nb::cast<nb::bytes>(packed));
    std::vector<Batch::Start> starts;
    starts.reserve(chosen.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const auto row = static_cast<std::size_t>(chosen(i));
      Require(row < rows() && (i == 0 || row > starts.back().row), "the rows must ascend");
      starts.push_back({row, seeds(i), options});
    }
    ValueOrRaise(Exclusively([&] { return batch_.Play(starts, {}); }));
  }

  // A row that has ended begins anew instead, with the next seed of its stream. Unless `copy` is
  // empty, it gets the arrays that lie in `block`, at the same places.
  void Step(const Vector<const std::int64_t>& actions, const Vector<std::uint64_t>& streams,
            const Vector<const std::uint8_t>& block, const Vector<std::uint8_t>& copy) {
    Require(actions.size() == rows() && streams.size() == rows(), "an array does not fit");
    Require(copy.size() == 0 || copy.size() == block.size(), "the copy does not fit");
    const Batch& batch = Begun();
    std::vector<Batch::Start> starts;
    for (std::size_t row = 0; row < rows(); ++row) {
      if (!batch.CanStep(row)) starts.push_back({row, NextSeed(streams(row)), options_});
    }
    const auto copy_rows = [&](std::size_t first, std::size_t end) {
      for (const AnyArray& array : arrays_) {
        const std::uintptr_t offset = std::bit_cast<std::uintptr_t>(array.data()) -
                                      std::bit_cast<std::uintptr_t>(block.data());
        if (offset >= copy.size() || array.nbytes() > copy.size() - offset) continue;
        const std::size_t row_bytes = array.nbytes() / rows();
        const std::size_t at = offset + first * row_bytes;
        std::memcpy(copy.data() + at, block.data() + at, (end - first) * row_bytes);
      }
    };
    ValueOrRaise(Exclusively(
        [&] { return batch_.Play(starts, {actions.data(), actions.size()}, copy_rows); }));
    for (const Batch::Start& start : starts) streams(start.row) += kStreamStride;
  }

  // For a batch of one row. Returns the reward, the two flags and the info, or None without a step.
  nb::object StepOne(std::int64_t action) {
    if (rows() != 1 || !Idle().CanStep(0)) return nb::none();
    ValueOrRaise(Exclusively([&] { return batch_.Play({}, {&action, 1}); }));
    const BatchArrays& a = batch_.arrays();
    return nb::make_tuple(a.rewards[0], a.terminated[0], a.truncated[0], a.quality[0], a.q_delta[0],
                          !a.is_success.empty() && a.is_success[0]);
  }

  // Returns each row's options, seed and actions. Rows with the same options share those bytes.
  nb::list History() const {
    std::map<Batch::Options, nb::bytes> packed;
    nb::list history;
    for (std::size_t row = 0; row < rows(); ++row) {
      const Batch::Start start = Begun().HistoryOf(row);
      if (!packed.contains(start.options))
        packed.emplace(start.options, ToBytes(codec::Pack(*start.options)));
      history.append(nb::make_tuple(packed.at(start.options), start.seed, start.actions));
    }
    return history;
  }

  void Replay(const nb::list& history) {
    Require(history.size() == rows(), "each row needs a history");
    std::map<std::string, Batch::Options> read;
    std::vector<Batch::Start> starts;
    for (const nb::handle row : history) {
      const auto packed = nb::cast<nb::bytes>(row[0]);
      Batch::Options& options = read[std::string(ViewOf(packed))];
      if (!options) options = ReadOptions(packed);
      starts.push_back({starts.size(), nb::cast<std::int64_t>(row[1]), options,
                        nb::cast<std::vector<std::int64_t>>(row[2])});
    }
    ValueOrRaise(Exclusively([&] { return batch_.Play(starts, {}); }));
  }

  nb::bytes Grades() const {
    const Batch& batch = Begun();
    std::vector<EpisodeGrade> grades;
    grades.reserve(rows());
    for (std::size_t row = 0; row < rows(); ++row) grades.push_back(batch.GradeOf(row));
    return ToBytes(codec::Pack(grades));
  }

  void FillAllowedActions(const Vector<std::uint32_t>& allowed) {
    Require(allowed.size() == rows() * (1 + Begun().shape().max_elements),
            "the array does not fit");
    Exclusively([&] { batch_.FillAllowedActions({allowed.data(), allowed.size()}); });
  }

  // Returns the size and the pixels of each wanted row's picture. A pixel is 0xFFRRGGBB.
  nb::list Draw(const Vector<const bool>& wanted, const nb::bytes& packed) {
    Require(wanted.size() == Begun().shape().rows, "the array does not fit");
    const auto options = ValueOrRaise(codec::Unpack<PictureOptions>(ViewOf(packed)));
    ValueOrRaise(Validate(options));
    nb::list pictures;
    for (const Bitmap& bitmap : ValueOrRaise(
             Exclusively([&] { return batch_.Draw({wanted.data(), wanted.size()}, options); }))) {
      if (bitmap.pixels.empty()) continue;
      pictures.append(nb::make_tuple(nb::make_tuple(bitmap.width, bitmap.height),
                                     nb::bytes(bitmap.pixels.data(), bitmap.bytes())));
    }
    return pictures;
  }

 private:
  std::size_t rows() const { return batch_.shape().rows; }

  const Batch& Idle() const {
    if (is_busy_) throw std::runtime_error("another thread is using this environment");
    return batch_;
  }

  const Batch& Begun() const {
    Require(Idle().has_begun(), "a row has no episode");
    return batch_;
  }

  template <class Work>
  std::invoke_result_t<Work> Exclusively(const Work& work) {
    Idle();
    is_busy_ = true;
    const auto end = [](bool* flag) { *flag = false; };
    const std::unique_ptr<bool, decltype(end)> busy(&is_busy_, end);
    return WithoutGil(work);
  }

  template <class T>
  void Take(const nb::dict& arrays, const char* name, std::size_t count, std::span<T>& span) {
    const AnyArray& array = arrays_.emplace_back(nb::cast<AnyArray>(arrays[name], false));
    Require(array.nbytes() == count * sizeof(T), "an array does not fit");
    span = {static_cast<T*>(array.data()), count};
  }

  void Use(const nb::dict& arrays) {
    const std::size_t cells = rows() * batch_.shape().max_elements;
    BatchArrays spans;
    Take(arrays, "mask", cells, spans.mask);
    Take(arrays, "metrics", rows(), spans.metrics);
    if (arrays.contains("progress")) {
      Take(arrays, "elements", cells, spans.scaled_elements);
      Take(arrays, "progress", rows(), spans.progress);
      Take(arrays, "defects", cells, spans.misses);
      Take(arrays, "room", cells, spans.room);
      Take(arrays, "brief", cells, spans.brief);
      Take(arrays, "is_success", rows(), spans.is_success);
    } else {
      Take(arrays, "elements", cells, spans.elements);
      Take(arrays, "types", cells, spans.types);
      Take(arrays, "status", rows(), spans.status);
      if (arrays.contains("defects")) Take(arrays, "defects", cells, spans.defects);
    }
    Take(arrays, "rewards", rows(), spans.rewards);
    Take(arrays, "terminated", rows(), spans.terminated);
    Take(arrays, "truncated", rows(), spans.truncated);
    Take(arrays, "quality", rows(), spans.quality);
    Take(arrays, "q_delta", rows(), spans.q_delta);
    batch_.Use(spans);
  }

  Batch::Options options_;
  std::vector<AnyArray> arrays_;
  Batch batch_;
  bool is_busy_ = false;  // The GIL guards it.
};

template <Result<std::string> (*kFunction)(std::string_view)>
nb::bytes Call(const nb::bytes& request) {
  const std::string_view view = ViewOf(request);
  return ToBytes(ValueOrRaise(WithoutGil([&] { return kFunction(view); })));
}

void Declare(nb::module_& module) {
  // An environment that a daemon thread or a notebook holds at the end is no leak.
  nb::set_leak_warnings(false);
  module.attr("__version__") = Version();
  module.attr("DEFAULT_RULES") = StandardRuleset().name;
  nb::dict most_elements;
  for (const Task& task : kTasks) most_elements[nb::cast(task.name)] = task.max_elements;
  module.attr("MOST_ELEMENTS") = most_elements;

  module.def("measure", Call<MeasureLayout>);
  module.def("check", Call<CheckLayout>);
  module.def("refine", Call<RefineLayout>);
  nb::class_<PythonBatch>(module, "Batch")
      .def(nb::init<const std::vector<std::string>&, const nb::bytes&, std::size_t, int,
                    std::size_t, int, const nb::dict&>())
      .def(nb::init<const PythonBatch&, const nb::dict&>())
      .def("reset", &PythonBatch::Reset, nb::arg(), nb::arg(), nb::arg().none())
      .def("step", &PythonBatch::Step, nb::arg(), nb::arg().noconvert(), nb::arg().noconvert(),
           nb::arg().noconvert())
      .def("step_one", &PythonBatch::StepOne)
      .def("history", &PythonBatch::History)
      .def("replay", &PythonBatch::Replay)
      .def("grades", &PythonBatch::Grades)
      .def("fill_allowed_actions", &PythonBatch::FillAllowedActions, nb::arg().noconvert())
      .def("draw", &PythonBatch::Draw);
}

}  // namespace
}  // namespace layoutenv::bindings

NB_MODULE(_core, module) { layoutenv::bindings::Declare(module); }
