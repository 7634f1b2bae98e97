#include "analysis/artwork.h"
#include "analysis/export.h"
#include "analysis/export_line.h"
#include "analysis/export_prompts.h"
#include "analysis/model_note.h"
#include "common/core/files.h"
#include "common/core/hash.h"

namespace layoutenv::analysis {
namespace {

// Returns the file's path.
Result<std::string> SavePicture(const std::filesystem::path& folder, const Layout& layout,
                                const Artwork& artwork, const PictureOptions& options) {
  const std::string bytes = LE_TRY(RenderPicture(layout, artwork, options));
  const std::filesystem::path path =
      folder / fmt::format("{}.{}", Hex(ContentHash(bytes)), Name(options.format));
  std::error_code error;  // Writing the file reports it.
  std::filesystem::create_directories(folder, error);
  if (!std::filesystem::exists(path, error)) LE_TRY(WriteFile(path, bytes));
  return path.string();
}

void WriteConversation(std::vector<ChatMessage> prompt, std::string answer, ChatShape shape,
                       ExportLine& field) {
  ChatMessage completion{"assistant", std::move(answer)};
  if (shape == ChatShape::kMessages) {
    prompt.push_back(std::move(completion));
    field("messages", prompt);
  } else {
    field("prompt", prompt);
    field("completion", std::vector{std::move(completion)});
  }
}

}  // namespace

Result<> ChatExport::Add(const Recording& recording, store::ShardReader& shard,
                         const LineSink& write) const {
  const Episode& episode = recording.episode;
  std::optional<PictureOptions> picture = LE_TRY(ObservedPicture(episode.setup));
  // Built-in agents ask for no picture, but a model in their place would get one.
  if (!picture && episode.mode == Mode::kVlm) picture = ConditionsOf(episode.setup.track).picture;
  if (picture && !images) {
    return BadRequest("episode {} has pictures; name a folder for them with --images",
                      Quote(episode.id));
  }
  const Artwork artwork = picture ? LE_TRY(ReadArtwork(shard, episode, *picture)) : Artwork();

  EpisodeState state{recording.start};
  Observation observation;
  std::vector<std::string> recalled;
  ExportLine line(ExportLine::Syntax::kJson);
  for (const Recording::Step& step : recording.steps) {
    ModelNote note = ModelNote::Of(step);
    const bool is_taken =
        steps.Takes(step.number <= episode.fork_step, step.action_error.has_value());
    const bool is_rebuilt = prompts == ChatPrompts::kStandard || note.prompt.empty() || !note.reply;
    if (is_taken && is_rebuilt) {
      Observe(state, {!no_feedback, episode.setup.saliency_source}, observation);
      note.prompt = {
          {"system", SystemPrompt(observation, picture.has_value())},
          {"user", UserPrompt(observation, episode.rules.weights, picture.has_value(), recalled)}};
    }
    std::vector<std::string> pictures;
    if (is_taken && picture) {
      pictures.push_back(
          LE_TRY(SavePicture(*images, state.simulation.CurrentLayout(), artwork, *picture)));
    }
    state.Take(step.action);
    recalled.push_back(RecalledStep(state, note.unreadable));
    if (!is_taken) continue;

    std::string reply = is_rebuilt ? ModelAnswer(state) : note.reply.value_or("");
    if (reasoning && !note.reasoning.empty()) {
      reply = fmt::format("<think>\n{}\n</think>\n\n{}", note.reasoning, reply);
    }
    line.Rewind();
    WriteConversation(std::move(note.prompt), std::move(reply), shape, line);
    if (picture) line("images", pictures);
    line("episode_id", episode.id);
    line("step", step.number);
    LE_TRY(write(line.Finish()));
  }
  return {};
}

}  // namespace layoutenv::analysis
