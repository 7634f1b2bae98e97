#include "gateway/mcp/layout_tools.h"

#include <algorithm>

#include "agents/refinement.h"
#include "common/codec/json.h"
#include "common/core/numeric.h"
#include "common/core/text.h"
#include "common/wire/requests.h"
#include "gateway/mcp/wording.h"
#include "render/defect_marks.h"
#include "render/render.h"

namespace layoutenv::mcp {

struct CheckArguments {
  Sample layout;
  bool picture = false;

  static constexpr bool kStrict = true;
  static void Fields(auto& self, auto& field) {
    field.Required("layout", self.layout);
    field("picture", self.picture);
  }
};

struct RefineArguments : CheckArguments {
  double noise = 0;

  static void Fields(auto& self, auto& field) {
    CheckArguments::Fields(self, field);
    field("noise", self.noise);
  }
};

// The part of the reply to `info` that says whether the tools may be used.
struct OraclePolicy {
  std::optional<bool> oracles;  // It is absent until a worker has joined.

  LE_FIELDS(oracles);
};

struct OraclePolicyRequest : wire::InfoRequest {
  using Reply = OraclePolicy;
};

namespace {

constexpr std::size_t kReportedDefects = 50;

// An agent could copy an episode's boxes into a layout, and learn what the episode hides.
Result<> CheckOraclesAllowed(gateway::SideThread& side) {
  const std::optional<bool> allowed = LE_TRY(side.Ask(OraclePolicyRequest())).oracles;
  if (!allowed) return Fail(ErrorCode::kUnavailable, "no worker has joined the broker");
  if (*allowed) return {};
  return Fail(ErrorCode::kForbidden,
              "this server runs with --no-oracles, which refuses check and refine");
}

// Adds what both tools tell of the layout that they end with.
Result<ToolResult> Present(std::string text, const Layout& layout, const Assessment& found,
                           bool wants_picture) {
  ToolResult result{std::move(text)};
  if (!layout.image_path.empty() || !layout.saliency_image_path.empty()) {
    result.text += "The background was not read, so text on its subject is not found.\n";
  }
  if (!wants_picture) return result;
  Bitmap bitmap = LE_TRY(RenderBitmap(layout, {}, kToolPicture));
  MarkDefects(layout, found.defects, 0, bitmap);
  const codec::Bytes file{LE_TRY(EncodePicture(bitmap, kToolPicture.format))};
  result.picture = LE_TRY(codec::FromJson<std::string>(codec::ToJson(file)));  // In base64.
  return result;
}

Result<ToolResult> CheckLayout(const CheckArguments& given) {
  const Scene scene{.start = LE_TRY_IN("layout", ToLayout(given.layout))};
  const Assessment found = Assess(scene);
  return Present(found.defects.empty()
                     ? "No defects.\n"
                     : DefectList("Defects, worst first", found.defects, kReportedDefects),
                 scene.start, found, given.picture);
}

// Rounding to fewer decimals could break a rule that is only just met.
std::string NewCorners(const Refinement& refined) {
  const Sample sample = ToSample(refined.layout);
  std::vector<std::string> entries;
  entries.reserve(refined.edits.size());
  for (const Action& edit : refined.edits) {
    std::array<double, 4> corners = sample.elements[edit.element_id].bbox;
    for (double& corner : corners) corner = Round<6>(corner);
    entries.push_back(fmt::format(R"("{}":{})", edit.element_id, codec::ToJson(corners)));
  }
  return fmt::format("New bbox of each changed element, by id:\n{{{}}}\n", Join(entries, ","));
}

Result<ToolResult> RefineLayout(const RefineArguments& given) {
  LE_TRY(CheckRange("noise", given.noise, 0, 1));
  Scene scene{.start = LE_TRY_IN("layout", ToLayout(given.layout))};
  scene.noise = {given.noise, NoiseKind::kGaussian};
  const Refinement refined = Refine(scene, kMaxElements);
  const std::vector<Defect>& left = refined.after.defects;
  std::string text = refined.edits.empty() ? "Nothing was changed.\n" : NewCorners(refined);
  if (given.noise == 0) {
    std::vector<Defect> mended = refined.before.defects;
    std::erase_if(mended, [&](const Defect& defect) {
      return std::ranges::count(left, defect.text, &Defect::text) > 0;
    });
    text += DefectList("Mended", mended, kReportedDefects);
  }
  text += left.empty() ? "No defect is left.\n" : DefectList("Not mended", left, kReportedDefects);
  return Present(std::move(text), refined.layout, refined.after, given.picture);
}

}  // namespace

Result<> LayoutTools::Check(const codec::Value& arguments, const Answer& answer) {
  CheckArguments read = LE_TRY(codec::Decode<CheckArguments>(arguments));
  return Submit([given = std::move(read)] { return CheckLayout(given); }, answer);
}

Result<> LayoutTools::Refine(const codec::Value& arguments, const Answer& answer) {
  RefineArguments read = LE_TRY(codec::Decode<RefineArguments>(arguments));
  return Submit([given = std::move(read)] { return RefineLayout(given); }, answer);
}

Result<> LayoutTools::Submit(std::function<Result<ToolResult>()> tool, const Answer& answer) {
  return side_.Submit(
      [tool = std::move(tool)](gateway::SideThread& side) {
        return ToolJson(CheckOraclesAllowed(side).and_then(tool));
      },
      [answer](const gateway::HttpResponse& response) { answer(response.body); });
}

}  // namespace layoutenv::mcp
