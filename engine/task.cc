#include "engine/task.h"

#include "common/core/text.h"

namespace layoutenv {

Result<const Task*> FindTask(std::string_view name) {
  for (const Task& task : kTasks) {
    if (task.name == name) return &task;
  }
  if (name == kCustomTask.name) return &kCustomTask;
  return BadRequest("{} is not one of easy, medium, hard, repair, compose, custom", Quote(name));
}

}  // namespace layoutenv
