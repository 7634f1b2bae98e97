// libzmq passes messages between threads with atomics, which ThreadSanitizer cannot see in a
// library that is not instrumented. The linker puts these functions around libzmq's, to tell it
// what libzmq promises and no more: a message's sending comes before its receipt and its release.
#include <sanitizer/tsan_interface.h>
#include <zmq.h>

#include <memory>

namespace {

struct Releaser {
  zmq_free_fn* release;
  void* hint;
};

void Release(void* data, void* hint) {
  __tsan_acquire(data);
  const std::unique_ptr<Releaser> releaser(static_cast<Releaser*>(hint));
  releaser->release(data, releaser->hint);
}

}  // namespace

extern "C" {

decltype(zmq_msg_init_data) __real_zmq_msg_init_data;
decltype(zmq_msg_recv) __real_zmq_msg_recv;
decltype(zmq_msg_send) __real_zmq_msg_send;

int __wrap_zmq_msg_init_data(zmq_msg_t* message, void* data, size_t size, zmq_free_fn* release,
                             void* hint) {
  return __real_zmq_msg_init_data(message, data, size, Release, new Releaser{release, hint});
}

int __wrap_zmq_msg_send(zmq_msg_t* message, void* socket, int flags) {
  __tsan_release(zmq_msg_data(message));
  return __real_zmq_msg_send(message, socket, flags);
}

int __wrap_zmq_msg_recv(zmq_msg_t* message, void* socket, int flags) {
  const int size = __real_zmq_msg_recv(message, socket, flags);
  if (size >= 0) __tsan_acquire(zmq_msg_data(message));
  return size;
}
}
