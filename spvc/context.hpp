// The context owns all that a host is handed, and is where exceptions end and become its errors.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "spvc/abi.hpp"

namespace smelt::spvc {

class Context {
 public:
  using Callback = void (*)(void* user_data, const char* message);

  /// The value lasts until `release`.
  template <typename Value>
  Value& keep(Value value) {
    return make<Value>(std::move(value));
  }
  template <typename Value, typename... Arguments>
  Value& make(Arguments&&... arguments) {
    const auto made = std::make_shared<Value>(std::forward<Arguments>(arguments)...);
    owned_.push_back(made);
    return *made;
  }
  const char* keep_text(std::string text) { return keep(std::move(text)).c_str(); }
  void release() { owned_.clear(); }

  /// Makes the exception that is being handled the last error, and tells the callback.
  Status report_exception(const char* call) noexcept;

  std::string last_error;
  Callback callback = nullptr;
  void* user_data = nullptr;

 private:
  std::vector<std::shared_ptr<void>> owned_;
};

template <typename... Parts>
[[noreturn]] void reject_argument(const Parts&... message) {
  fail(Cause::options, no_origin, message...);
}

template <typename Value>
Value& required(Value* pointer) {
  if (pointer == nullptr) {
    reject_argument("a pointer that it needs is null");
  }
  return *pointer;
}

inline const char* required_text(const char* text) { return &required(text); }

/// Hands a list to the host, as a pointer and a count.
template <typename Element, typename Pointer>
void hand_out(Context& context, std::vector<Element> list, Pointer* first, std::size_t* count) {
  required(count) = list.size();
  required(first) = context.keep(std::move(list)).data();
}

inline Context& context_of(Context& context) { return context; }
Context& context_of(const auto& handle) { return *handle.context; }

/// The body of a call that returns a status or nothing. `work` takes the handle's object.
template <typename Handle, typename Work>
Status run(Handle* handle, const char* call, Work work) noexcept {
  if (handle == nullptr) {
    return Status::invalid_argument;
  }
  try {
    work(*handle);
    return Status::success;
  } catch (...) {
    return context_of(*handle).report_exception(call);
  }
}

/// The body of a call that returns what `work` does, or `on_error`.
template <typename Value, typename Handle, typename Work>
Value ask(Handle* handle, const char* call, Work work, Value on_error = {}) noexcept {
  Value value = on_error;
  run(handle, call, [&](Handle& object) { value = static_cast<Value>(work(object)); });
  return value;
}

/// Fills a structure with its defaults.
template <typename Structure>
void initialize(Structure* structure) noexcept {
  if (structure != nullptr) {
    *structure = {};
  }
}

}  // namespace smelt::spvc
