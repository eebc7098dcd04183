#include <charconv>

char* write_float(char* begin, char* end, float number) {
  return std::to_chars(begin, end, number).ptr;
}
