#include "cli/replay_pictures.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/artwork.h"
#include "cli/progress.h"
#include "render/animation.h"
#include "render/sheet.h"

namespace layoutenv::cli {
namespace {

bool NamesAnimation(const std::filesystem::path& path) {
  return AsciiLower(path.extension().string()) == ".webp";
}

Result<> CheckReplayOutput(const std::string& path) {
  constexpr auto kOtherEndings = std::to_array<std::string_view>(
      {".gif", ".png", ".apng", ".jpg", ".jpeg", ".svg", ".mp4", ".webm", ".json", ".html"});
  const std::string ending = AsciiLower(std::filesystem::path(path).extension().string());
  if (!path.empty() && std::ranges::find(kOtherEndings, ending) == kOtherEndings.end()) return {};
  return BadRequest("{} must end in .webp for an animation, or be a folder for frames",
                    Quote(path));
}

// Always two lines, so that every frame has the same size.
std::string FrameCaption(const EpisodeState& state, std::size_t steps) {
  const Simulation& simulation = state.simulation;
  if (!state.last) return fmt::format("Start\nQ {:.3f}", simulation.quality());
  return fmt::format("{}/{}  {}\nQ {:.3f} ({:+.3f} in all)", simulation.step(), steps,
                     state.last->action_error.empty()
                         ? state.simulation.actions().Text(state.last->action)
                         : "invalid",
                     simulation.quality(), simulation.q_delta());
}

}  // namespace

void ReplayPictures::Declare(Command command) {
  command
      .Value("-o,--output", output,
             "Draw the episode: a .webp for an animation, or a folder for a PNG a step")
      .Check(CheckReplayOutput);
  command.Value("--style", style,
                "Tagged boxes, the elements' content, or both (default: as observed)");
  command.Value("--size", size, "Pixels on the long side (default: as observed, or 512)")
      .Range(kMinPictureSize, kMaxPictureSize);
  command.Value("--fps", steps_per_second, "An animation's steps a second").Range(0.1, 50);
}

Result<std::vector<std::string>> ReplayPictures::Write(const Recording& recording,
                                                       store::ShardReader& shard,
                                                       Outputs& outputs) const {
  PictureOptions options =
      LE_TRY(analysis::ObservedPicture(recording.episode.setup)).value_or(PictureOptions());
  options.format = PictureFormat::kPng;
  options.size = size.value_or(options.size);
  options.style = style.value_or(options.style);
  const Artwork artwork = LE_TRY(analysis::ReadArtwork(shard, recording.episode, options));

  const bool animates = NamesAnimation(*output);
  const std::size_t steps = recording.steps.size();
  const auto frame_path = [&](std::size_t step) {
    return *output / fmt::format("{:04}.png", step);
  };
  if (std::error_code error; !animates && std::filesystem::exists(frame_path(steps + 1), error)) {
    return BadRequest("{} has the frames of a longer episode; empty it, or name another folder",
                      Printable(output->string()));
  }
  if (animates) LE_TRY(outputs.Check(*output));
  const std::chrono::milliseconds beat(std::lround(1000 / steps_per_second));
  constexpr std::chrono::milliseconds kRest(1200);  // On the first and the last frame.

  ProgressBar progress("drawing");
  Animation animation;
  std::vector<std::string> written;
  EpisodeState state{recording.start};
  for (std::size_t step = 0; step <= steps; ++step) {
    if (step > 0) state.Take(recording.steps[step - 1].action);
    const Layout layout = state.simulation.CurrentLayout();
    if (animates) {
      const Tile tile{LE_TRY(RenderBitmap(layout, artwork, options)), FrameCaption(state, steps)};
      LE_TRY(animation.Add(LE_TRY(ContactSheet({&tile, 1}, 1)),
                           step == 0 || step == steps ? beat + kRest : beat));
    } else {
      written.push_back(frame_path(step));
      LE_TRY(outputs.Write(written.back(), NamedBy::kCommand,
                           LE_TRY(RenderPicture(layout, artwork, options))));
    }
    progress.Update(step, steps + 1);
  }
  if (!animates) return written;
  LE_TRY(outputs.Write(*output, NamedBy::kUser, LE_TRY(std::move(animation).Finish())));
  return std::vector{output->string()};
}

}  // namespace layoutenv::cli
