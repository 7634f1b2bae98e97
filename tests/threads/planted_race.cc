// Has a data race in a child process, whose output and status nobody sees, as with a worker that a
// test kills. scripts/test-threads demands that this is reported.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <thread>

int main(int count, char** arguments) {
  if (count == 1) {
    if (fork() == 0) execl(arguments[0], arguments[0], "child", nullptr);
    return wait(nullptr) < 0;
  }
  close(STDERR_FILENO);
  static int shared = 0;
  static std::atomic<bool> written = false;
  const std::jthread other([] {
    ++shared;
    written.store(true, std::memory_order_relaxed);
  });
  while (!written.load(std::memory_order_relaxed)) std::this_thread::yield();
  _exit(++shared);
}
