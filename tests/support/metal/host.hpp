// What a compiled shader asks of the program that runs it. Both sides include this file, and the
// shader's side has no C++ library.
#pragma once

namespace metal_cpu {

inline constexpr unsigned simd_width = 32;

/// Inputs and outputs are named by their Metal attribute, such as "user(locn0)".
class Host {
 public:
  virtual void* buffer(unsigned slot) = 0;
  virtual unsigned input(const char* attribute, unsigned component) = 0;
  /// Appends one component.
  virtual void output(const char* attribute, unsigned word) = 0;
  virtual void discard() = 0;
  virtual bool discarded() = 0;
  /// Waits for every unfinished thread of the threadgroup.
  virtual void barrier() = 0;
  virtual unsigned simd_lane() = 0;
  /// Meets the lanes of the SIMD-group that reach the same source line. Fills `lanes`, an array of
  /// `simd_width` values of `size` bytes, with their values, and returns their mask.
  virtual unsigned exchange(unsigned line, const void* value, unsigned size, void* lanes) = 0;

 protected:
  ~Host() = default;
};

/// Runs one thread of a shader.
using Launcher = void (*)(Host*);

}  // namespace metal_cpu
