#include <algorithm>
#include <set>

#include "analysis/artwork.h"
#include "analysis/report.h"
#include "analysis/report_figures.h"
#include "analysis/times.h"
#include "common/codec/json.h"
#include "common/core/version.h"

namespace layoutenv::analysis {
namespace html {
namespace {

constexpr std::string_view kReportStyle =
#include "report_style.inc"
    ;

// A page stays small enough to open, however many labels a store has.
constexpr std::size_t kMostSections = 24;
constexpr std::size_t kMostAgents = 50;
constexpr int kExampleSize = 480;

struct Section {
  StandingKey conditions;
  const TaskResults* task_results = nullptr;
  std::vector<Entry> entries = {};  // The best first.
};

// Gives each agent the same colour in every section, as long as there are enough colours.
void AssignColours(std::vector<Section>& sections) {
  std::map<std::optional<std::string>, int> usual;
  for (Section& section : sections) {
    const auto charted =
        std::span(section.entries).first(std::min<std::size_t>(section.entries.size(), kColours));
    std::set<int> taken;
    for (Entry& entry : charted) {
      const int next = 1 + static_cast<int>(usual.size()) % kColours;
      const int colour = usual.emplace(entry.standing->agent, next).first->second;
      if (taken.insert(colour).second) entry.colour = colour;
    }
    for (Entry& entry : charted) {
      for (int colour = 1; entry.colour == 0; ++colour) {
        if (taken.insert(colour).second) entry.colour = colour;
      }
    }
  }
}

// In the leaderboard's order.
std::vector<Section> SectionsOf(const Report& report, const std::vector<Standing>& standings) {
  std::vector<Section> sections;
  for (const Standing& standing : standings) {
    StandingKey conditions = static_cast<const StandingKey&>(standing);
    conditions.agent.reset();
    if (sections.empty() || sections.back().conditions != conditions) {
      sections.push_back({conditions, &report.by_task.at(conditions)});
    }
    sections.back().entries.push_back(
        {&standing, &sections.back().task_results->agents.at(standing.agent)});
  }
  sections.resize(std::min(sections.size(), kMostSections));
  for (Section& section : sections) {
    std::ranges::sort(section.entries, {}, [](const Entry& entry) {
      return std::pair(-entry.standing->q_delta.mean, entry.standing->agent);
    });
    section.entries.resize(std::min(section.entries.size(), kMostAgents));
  }
  AssignColours(sections);
  return sections;
}

std::string Tags(const std::vector<std::string>& words) {
  std::string tags;
  for (const std::string& word : words) {
    tags += fmt::format(R"(<bdi class="tag">{}</bdi>)", Escaped(word));
  }
  return tags;
}

std::string Conditions(const StandingKey& c) {
  std::vector<std::string> words = {c.rules, fmt::format("{} mode", Name(c.mode)), c.DatasetName()};
  if (c.track) words.insert(words.begin() + 1, fmt::format("{} track", Name(*c.track)));
  if (c.split) words.push_back(fmt::format("{} split", Name(*c.split)));
  if (c.fork) words.emplace_back("forks");
  return Tags(words) + (c.is_apart() ? R"(<span class="muted">not the benchmark</span>)" : "");
}

std::string Card(std::string_view heading, std::string_view explanation, std::string_view figure,
                 std::string_view classes = {}) {
  return fmt::format(R"(<div class="card {}"><h3>{}</h3><p class="muted">{}</p>{}</div>)", classes,
                     heading, explanation, figure);
}

bool HasBrief(const StandingKey& conditions) {
  const Result<const Ruleset*> ruleset = FindRuleset(conditions.rules);
  return ruleset && (*ruleset)->has_brief();
}

std::string DefectsLeft(const Simulation& end) {
  constexpr std::size_t kMostShown = 3;
  if (!end.rules().ruleset->has_brief()) return "";
  const std::vector<Defect> defects = end.scorer().Defects(end.boxes(), SIZE_MAX);
  if (defects.empty()) return R"(<p class="verdict">It meets its brief.</p>)";
  std::string items;
  for (const Defect& defect : std::span(defects).first(std::min(defects.size(), kMostShown))) {
    items += fmt::format("<li>{}</li>", Escaped(defect.text));
  }
  return fmt::format(R"(<div class="verdict">{} {} left{}:<ul>{}</ul></div>)", defects.size(),
                     defects.size() == 1 ? "defect" : "defects",
                     defects.size() > kMostShown ? ". The worst" : "", items);
}

Result<std::string> Example(const store::Summary& summary, std::string_view verdict,
                            PictureStyle style, Archive& archive) {
  const Recording recording = LE_TRY(archive.Read(summary));
  const PictureOptions options{PictureFormat::kJpeg, kExampleSize, style};
  const Artwork artwork = LE_TRY(
      ReadArtwork(*LE_TRY(archive.reader().Shard(summary.shard)), recording.episode, options));
  const auto picture = [&](std::string_view when, const Simulation& state,
                           const PictureOptions& drawn) -> Result<std::string> {
    const codec::Bytes bytes{LE_TRY(RenderPicture(state.CurrentLayout(), artwork, drawn))};
    const std::string quoted_base64 = codec::ToJson(bytes);
    return fmt::format(R"(<figure><img alt="The layout {0}" src="data:image/jpeg;base64,{1}>)"
                       "<figcaption>{0} <b>Q {2:.3f}</b></figcaption></figure>",
                       when, quoted_base64.substr(1), state.quality());
  };
  const Simulation end = recording.End().simulation;
  // Defects name elements by their ids, which a bare poster does not show.
  PictureOptions after = options;
  const bool has_defects = !end.scorer().Defects(end.boxes(), 1).empty();
  if (has_defects && style == PictureStyle::kPoster) after.style = PictureStyle::kMarked;
  const double gain = summary.final_quality - summary.initial_quality;
  return fmt::format(
      R"(<article class="example"><p><span class="tag {}">{}</span> <b>{}</b> by {}</p>)"
      R"(<div class="pair">{}{}</div>{}<p class="muted">Seed {}, {} {}{}<br><code><bdi>{}</bdi>)"
      "</code></p></article>\n",
      verdict == "best" ? "good" : "bad", verdict, Signed(gain), AgentName(summary.agent),
      LE_TRY(picture("before", recording.start, options)), LE_TRY(picture("after", end, after)),
      DefectsLeft(end), summary.seed, Count(summary.steps), summary.steps == 1 ? "step" : "steps",
      summary.ending == Ending::kNone ? " so far" : "", Escaped(summary.episode_id, 300));
}

std::string Examples(const Section& section, PictureStyle style, Archive& archive) {
  const TaskResults& task_results = *section.task_results;
  // With few episodes, each is shown only once, at the nearer end of the ranking.
  std::set<std::string> shown;
  std::array<std::string, 2> halves;
  for (std::size_t rank = 0; rank < std::max(task_results.best.size(), task_results.worst.size());
       ++rank) {
    for (const bool best : {true, false}) {
      const std::vector<RankedEpisode>& ranked = best ? task_results.best : task_results.worst;
      if (rank >= ranked.size() || !shown.insert(ranked[rank].summary.episode_id).second) continue;
      const store::Summary& summary = ranked[rank].summary;
      Result<std::string> example = Example(summary, best ? "best" : "worst", style, archive);
      if (example) {
        halves[best ? 0 : 1] += *example;
      } else {
        archive.NoteUnreadable(summary, std::move(example.error()));
      }
    }
  }
  if (shown.empty()) return "";
  return Card(
      "Best and worst episodes",
      fmt::format("By {}gain in Q. <code>layoutenv replay ID</code> shows one step by step.",
                  HasBrief(section.conditions) ? "success, then score, then " : ""),
      R"(<div class="examples">)" + halves[0] + halves[1] + "</div>", "whole");
}

std::string LeaderboardSection(const std::vector<Section>& sections, std::size_t task_count) {
  std::string html =
      R"(<section id="leaderboard"><h2>Leaderboard</h2><p class="muted">Means with 95% intervals. )"
      "A problem counts once, by its first attempt, and as a failure until that has ended. "
      "Recovered is the share of the gain in Q that restoring the design would bring.</p>";
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const Section& section = sections[i];
    html += fmt::format(R"(<div class="card"><div class="heading"><h3><a href="#task-{}">{}</a>)"
                        "</h3>{}</div>{}",
                        i + 1, Escaped(section.conditions.task), Conditions(section.conditions),
                        StandingsTable(section.entries));
    if (section.task_results->agents.size() > section.entries.size()) {
      html += fmt::format(R"(<p class="muted">The best {} of {} agents.</p>)",
                          section.entries.size(), section.task_results->agents.size());
    }
    html += "</div>\n";
  }
  if (task_count > sections.size()) {
    html += fmt::format(R"(<p class="muted">The first {} of {} tasks and conditions. )"
                        "Filters choose others.</p>",
                        sections.size(), task_count);
  }
  return html + "</section>\n";
}

std::string TaskSection(const Section& section, std::size_t number, PictureStyle style,
                        Archive& archive) {
  // Beside each other, the tables have no room for a model's long name.
  const auto is_long = [](const Entry& e) { return e.standing->agent.value_or("").size() > 16; };
  const std::string_view width = std::ranges::any_of(section.entries, is_long) ? "whole" : "";
  return fmt::format(
      R"(<section id="task-{}"><div class="heading"><h2>{}</h2>{}</div><div class="cards">)"
      "{}{}{}{}{}</div></section>\n",
      number, Escaped(section.conditions.task), Conditions(section.conditions),
      HasBrief(section.conditions) ? Card("Defects left",
                                          "The share of the finished first attempts that still "
                                          "break a rule of each kind. The commonest comes first.",
                                          DefectsTable(section.entries), "whole")
                                   : "",
      Card("Q by step",
           fmt::format("The mean gain of the finished first attempts, ± one standard error{}. An "
                       "episode keeps its last Q after its end.",
                       section.entries.size() > kColours ? ", of the leading agents" : ""),
           CurveChart(section.entries), "whole"),
      Card("Each metric's share of the gain",
           "Its part of all weighted change, and below it the Q that it added or cost.",
           MetricsTable(section.entries), width),
      Card("Actions", "An invalid action uses up its step and changes nothing.",
           ActionsTable(section.entries), width),
      Examples(section, style, archive));
}

std::string Masthead(const Report& report) {
  std::set<std::optional<std::string>> agents;
  std::int64_t invalid = 0;
  for (const auto& [conditions, task_results] : report.by_task) {
    for (const auto& [agent, play] : task_results.agents) {
      agents.insert(agent);
      invalid += play.actions().back();
    }
  }
  std::string totals;
  for (const auto& [name, count] : {std::pair("Episodes", report.episodes),
                                    {"Steps", report.steps},
                                    {"Agents", std::ssize(agents)},
                                    {"Invalid actions", invalid}}) {
    totals += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, Count(count));
  }
  const auto minute = [](std::int64_t time) { return ToUtc(time).substr(0, 16); };
  const std::string first = minute(report.first_at);
  const std::string last = minute(report.last_at);
  return fmt::format(
      R"(<header><h1>{}</h1><div class="heading"><span class="muted">Episodes begun )"
      R"({} UTC</span>{}</div><dl class="totals">{}</dl></header>)",
      Escaped(report.title), first == last ? first : fmt::format("from {} to {}", first, last),
      Tags(report.selection), totals);
}

std::string DamageNotice(const std::vector<std::string>& damage) {
  if (damage.empty()) return "";
  std::string html =
      R"(<aside class="card damage"><h3>Part of the store could not be read</h3><ul>)";
  for (const std::string& problem : damage) html += "<li>" + Escaped(problem, 500) + "</li>";
  return html + "</ul></aside>\n";
}

}  // namespace
}  // namespace html

std::string ReportPage(const Report& report, Archive& archive) {
  LE_CHECK(report.episodes > 0);
  const std::vector<Standing> standings = report.leaderboard.Standings();
  const std::vector<html::Section> sections = html::SectionsOf(report, standings);
  std::string body = html::LeaderboardSection(sections, report.by_task.size());
  for (std::size_t i = 0; i < sections.size(); ++i) {
    body += html::TaskSection(sections[i], i + 1, report.style, archive);
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}</style>
</head>
<body>
{}
<main>
{}{}</main>
<footer class="muted">Written by LayoutEnv {}</footer>
</body>
</html>
)",
                     html::Escaped(report.title), html::kReportStyle, html::Masthead(report),
                     html::DamageNotice(archive.damage()), body, Version());
}

}  // namespace layoutenv::analysis
