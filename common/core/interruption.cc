#include "common/core/interruption.h"

#include <csignal>

namespace layoutenv {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void NoteInterruption(int signal) {
  interrupted = 1;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void CatchInterruption() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, say, it stays ignored.
    if (std::signal(signal, NoteInterruption) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

Result<> CheckNotInterrupted() {
  if (interrupted == 0) return {};
  return Fail(ErrorCode::kUnavailable, "interrupted; the unfinished output was removed");
}

}  // namespace layoutenv
