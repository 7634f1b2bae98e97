// Measures the built-in generator and the drawing of its layouts, for docs/datasets.md and
// docs/web.md. Given a folder, it writes those pages' sheets of designs there instead.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <set>
#include <vector>

#include "common/core/files.h"
#include "common/core/names.h"
#include "common/core/statistics.h"
#include "dataset/generator/backdrop.h"
#include "dataset/generator/calibration.h"
#include "dataset/generator/generator.h"
#include "dataset/generator/recipe.h"
#include "engine/starts.h"
#include "render/render.h"
#include "render/sheet.h"

namespace layoutenv {
namespace {

constexpr int kLayouts = 20000;

void PrintRoles() {
  std::vector<Layout> designs(kLayouts);
  for (int seed = 0; seed < kLayouts; ++seed) {
    designs[seed] = GenerateLayout(Generator::kV1, Split::kTrain, seed, 3, 10);
  }
  fmt::print(
      "| type | cx | cy | w | h | font size | largest gap |\n|---|---|---|---|---|---|---|\n");
  for (const RoleFigures& real : kRealRoles) {
    const RoleFigures ours = MeasureRole(designs, real.type);
    fmt::print("| {} |", real.type);
    for (std::size_t i = 0; i < real.figures.size(); ++i) {
      fmt::print(" {:.3f} ± {:.3f} ({:.3f} ± {:.3f}) |", ours.figures[i].mean,
                 ours.figures[i].deviation, real.figures[i].mean, real.figures[i].deviation);
    }
    fmt::print(" {:.2f} |\n", LargestGap(ours, real));
  }
}

Result<> PrintOcclusion() {
  fmt::print(
      "\n| task | designs that cover any | starts that cover over 1% | over 5% | mean |\n"
      "|---|---|---|---|---|\n");
  for (const Task& task : kTasks) {
    std::vector<double> designs;
    std::vector<double> starts;
    for (int seed = 0; seed < kLayouts; ++seed) {
      const Layout design =
          GenerateLayout(Generator::kV1, Split::kTrain, seed, task.min_elements, task.max_elements);
      const SaliencyMap saliency = LE_TRY(BackdropSaliency(design));
      designs.push_back(saliency.CoveredShare(design.Boxes()));
      starts.push_back(saliency.CoveredShare(Perturb(design, {task.noise}, seed).Boxes()));
    }
    const auto percent_over = [](const std::vector<double>& shares, double limit) {
      const auto over = std::ranges::count_if(shares, [=](double share) { return share > limit; });
      return 100.0 * static_cast<double>(over) / kLayouts;
    };
    fmt::print("| {} | {:.1f}% | {:.0f}% | {:.0f}% | {:.1f}% |\n", task.name,
               percent_over(designs, 1e-9), percent_over(starts, 0.01), percent_over(starts, 0.05),
               100 * Mean(starts));
  }
  return {};
}

// The median of five rounds, in microseconds a call.
Result<double> TimeCalls(int calls, const auto& call) {
  std::vector<double> rounds;
  for (int round = 0; round < 5; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) LE_TRY(call(i));
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - start;
    rounds.push_back(taken.count() / calls);
  }
  return Quantile(rounds, 0.5);
}

Result<> PrintSpeed() {
  constexpr int kScenes = 60;
  const auto generate = [](int seed) -> Result<Layout> {
    return GenerateLayout(Generator::kV1, Split::kTrain, seed, 6, 6);
  };
  std::vector<Layout> starts;
  starts.reserve(kScenes);
  for (int seed = 0; seed < kScenes; ++seed)
    starts.push_back(Perturb(*generate(seed), {0.1}, seed));
  fmt::print("\nGenerateLayout {:.1f} µs, BackdropSaliency {:.0f} µs\n",
             LE_TRY(TimeCalls(kLayouts, generate)),
             LE_TRY(TimeCalls(kScenes, [&](int i) { return BackdropSaliency(starts[i]); })));

  const auto dense = [](int seed) -> Result<Layout> {
    return GenerateLayout(Generator::kV2, Split::kTrain, seed, 30, 30);
  };
  fmt::print("GenerateLayout at 30 elements {:.0f} µs\n", LE_TRY(TimeCalls(kLayouts, dense)));

  fmt::print(
      "\n| size | `boxes` PNG | `boxes` JPEG | `poster` PNG | `poster` JPEG | backdrop |\n"
      "|---|---|---|---|---|---|\n");
  for (const int size : {224, 512, 1024}) {
    std::vector<Artwork> artworks(kScenes);
    const double backdrop = LE_TRY(TimeCalls(kScenes, [&](int i) -> Result<> {
      artworks[i].background = std::make_shared<Bitmap>(LE_TRY(DrawBackdrop(starts[i], size)));
      return {};
    }));
    fmt::print("| {} |", size);
    for (const PictureStyle style : {PictureStyle::kBoxes, PictureStyle::kPoster}) {
      for (const PictureFormat format : {PictureFormat::kPng, PictureFormat::kJpeg}) {
        const auto draw = [&](int i) {
          return RenderPicture(starts[i], artworks[i], {format, size, style});
        };
        fmt::print(" {:.2f} |", LE_TRY(TimeCalls(kScenes, draw)) / 1000);
      }
    }
    fmt::print(" {:.2f} |\n", backdrop / 1000);
  }
  return {};
}

// For each shape of canvas, the first designs of the test split that differ in family, with no
// motif more than twice in all.
Result<> WriteSheet(const std::filesystem::path& path) {
  constexpr PictureOptions kOptions = {PictureFormat::kJpeg, 216, PictureStyle::kPoster};
  const std::array<std::pair<std::partial_ordering, std::size_t>, 3> shapes = {
      {{std::partial_ordering::less, 12},
       {std::partial_ordering::equivalent, 4},
       {std::partial_ordering::greater, 8}}};
  std::vector<Tile> tiles;
  std::multiset<generator::Motif> motifs;
  int seed = 0;
  for (const auto& [shape, count] : shapes) {
    for (std::set<std::string_view> seen; seen.size() < count; ++seed) {
      const Task& task = kTasks[seed % kTasks.size()];
      const Layout design =
          GenerateLayout(Generator::kV1, Split::kTest, seed, task.min_elements, task.max_elements);
      const auto motif = LE_TRY(generator::ReadRecipe(design.backdrop)).motif;
      if ((design.width <=> design.height) != shape || motifs.count(motif) == 2 ||
          !seen.insert(FamilyOf(design)).second) {
        continue;
      }
      motifs.insert(motif);
      const Artwork artwork = {
          std::make_shared<Bitmap>(LE_TRY(DrawBackdrop(design, kOptions.size)))};
      tiles.push_back({LE_TRY(RenderBitmap(design, artwork, kOptions)),
                       fmt::format("{}, seed {}", FamilyOf(design), seed)});
      tiles.push_back({LE_TRY(RenderBitmap(Perturb(design, {task.noise}, seed), artwork, kOptions)),
                       fmt::format("perturbed, {}", task.name)});
    }
  }
  return WriteFile(path, LE_TRY(EncodePicture(LE_TRY(ContactSheet(tiles, 8)), kOptions.format)));
}

// For each dense family, its first design of the test split in each of three ranges of counts.
Result<> WriteDenseSheet(const std::filesystem::path& path) {
  constexpr PictureOptions kOptions = {PictureFormat::kJpeg, 240, PictureStyle::kPoster};
  std::vector<Tile> tiles;
  for (const int fewest : {12, 19, 26}) {
    for (const std::string_view family : {"programme", "prices", "research", "slide"}) {
      Layout design;
      for (int seed = 0; FamilyOf(design) != family; ++seed) {
        design = GenerateLayout(Generator::kV2, Split::kTest, seed, fewest, fewest + 4);
      }
      const Artwork artwork = {
          std::make_shared<Bitmap>(LE_TRY(DrawBackdrop(design, kOptions.size)))};
      tiles.push_back({LE_TRY(RenderBitmap(design, artwork, kOptions)),
                       fmt::format("{}, {} elements", family, design.elements.size())});
    }
  }
  return WriteFile(path, LE_TRY(EncodePicture(LE_TRY(ContactSheet(tiles, 4)), kOptions.format)));
}

Result<> WriteStyles(const std::filesystem::path& path) {
  constexpr int kSize = 360;
  const Layout design = GenerateLayout(Generator::kV1, Split::kTrain, 9, 8, 10);
  const Layout start = Perturb(design, {0.1}, 9);
  const Artwork artwork = {std::make_shared<Bitmap>(LE_TRY(DrawBackdrop(design, kSize)))};
  std::vector<Tile> tiles;
  for (const PictureStyle style : {PictureStyle::kBoxes, PictureStyle::kPoster}) {
    for (const Layout* layout : {&design, &start}) {
      tiles.push_back(
          {LE_TRY(RenderBitmap(*layout, artwork, {.size = kSize, .style = style})),
           fmt::format("{}, {}", Name(style), layout == &design ? "designed" : "perturbed")});
    }
  }
  return WriteFile(path,
                   LE_TRY(EncodePicture(LE_TRY(ContactSheet(tiles, 4)), PictureFormat::kJpeg)));
}

Result<> WritePictures(const std::filesystem::path& folder) {
  LE_TRY(WriteSheet(folder / "generated.jpg"));
  LE_TRY(WriteDenseSheet(folder / "dense.jpg"));
  return WriteStyles(folder / "styles.jpg");
}

Result<> PrintTables() {
  PrintRoles();
  LE_TRY(PrintOcclusion());
  return PrintSpeed();
}

}  // namespace
}  // namespace layoutenv

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const auto done = argc > 1 ? layoutenv::WritePictures(argv[1]) : layoutenv::PrintTables();
  if (!done) fmt::print(stderr, "{}\n", done.error().Text());
  return done ? 0 : 1;
}
