#include "analysis/verify.h"

#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/progress.h"
#include "cli/results.h"

namespace layoutenv::cli {
namespace {

struct VerifyOptions {
  std::string store{store::kDefaultLocation};
  bool json = false;
};

analysis::Verdict VerifyWithProgress(const store::Store& store) {
  ProgressBar bar("Verifying");
  return analysis::Verify(
      store, [&](double share) { bar.Update(static_cast<std::size_t>(1000 * share), 1000); });
}

std::string_view Conclusion(const analysis::Verdict& verdict) {
  if (verdict.ok) return "every number matches";
  return verdict.damaged ? "the store is damaged" : "the rest could not be read";
}

Result<> RunVerify(const VerifyOptions& options) {
  const analysis::Verdict verdict = VerifyWithProgress(*LE_TRY(store::Store::Open(options.store)));
  if (options.json) {
    PrintJson(verdict);
  } else {
    for (const std::string& warning : verdict.warnings) fmt::print("{}\n", Printable(warning));
    for (const auto& [episode_id, problem] : verdict.mismatches) {
      fmt::print("{}{}\n", episode_id ? fmt::format("episode {}: ", Quote(*episode_id)) : "",
                 Printable(problem));
    }
    fmt::print("Verified {}: {}.\n", EpisodesAndSteps(verdict), Conclusion(verdict));
  }
  if (verdict.ok) return {};
  if (!verdict.damaged) {
    return Fail(ErrorCode::kUnavailable,
                "some of the store is missing or out of reach; no damage was found in the rest");
  }
  return Fail(ErrorCode::kInternal,
              "mismatches in the store: {}; `layoutenv export` still gives all that can be read",
              verdict.mismatch_count);
}

}  // namespace

void DeclareVerify(Command program) {
  const Command command =
      program.Add("verify", "Re-simulate every stored episode, and compare every number");
  VerifyOptions& options = command.Runs(RunVerify);
  DeclareStore(command, options.store);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
