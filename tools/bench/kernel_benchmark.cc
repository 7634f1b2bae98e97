// The kernels under Google Benchmark, for tuning. Items are steps.
#include <benchmark/benchmark.h>

#include "tools/bench/kernels.h"

namespace layoutenv::bench {
namespace {

void Add(const std::string& name, const Kernel& kernel) {
  benchmark::RegisterBenchmark(name.c_str(), [kernel](benchmark::State& state) {
    const Kernel fresh = kernel;  // NOLINT(performance-unnecessary-copy-initialization): has state.
    std::int64_t steps = 0;
    while (state.KeepRunning()) steps += fresh();
    state.SetItemsProcessed(steps);
  });
}

void AddKernels() {
  for (const Ruleset& rules : Rulesets()) {
    for (const Mode mode : {Mode::kLlm, Mode::kVlm}) {
      Add(fmt::format("reset/{}/{}", rules.alias, Name(mode)), ResetKernel(rules, mode));
      Add(fmt::format("step/{}/{}", rules.alias, Name(mode)), StepKernel(rules, mode));
      for (const int elements : {6, 10, 25, 250}) {
        Add(fmt::format("edit/{}/{}/{}", rules.alias, Name(mode), elements),
            EditKernel(rules, mode, elements));
        Add(fmt::format("reply/{}/{}/{}", rules.alias, Name(mode), elements),
            ReplyKernel(rules, mode, elements));
      }
    }
    Add(fmt::format("lookahead/{}", rules.alias),
        LookaheadKernel(rules, ScoringMethod::kLookahead));
    Add(fmt::format("scratch/{}", rules.alias),
        LookaheadKernel(rules, ScoringMethod::kFromScratch));
  }
}

}  // namespace
}  // namespace layoutenv::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  layoutenv::bench::AddKernels();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
