// A fault is planted in a whole statement of a function, however the statement is laid out.
#include "tools/harness/corpus/faults.hpp"

#include <gmock/gmock.h>

#include "tools/support/concat.hpp"

namespace smelt::test {
namespace {

TEST(Faults, JoinsTheLinesOfAStatement) {
  const std::string msl = R"(#include <metal_stdlib>

struct Data {
    float a[2];
};

static float blend(
    float a,
    float b) {
    return a > b
        ? a
        : b;
}

#if __METAL_VERSION__ >= 210
[[max_total_threads_per_threadgroup(1)]]
#endif
kernel void main0(
    device Data& data [[buffer(0)]])
{
    do {
        data = Data{
            1.0f, 2.0f};
    } while (data.a[0] < 1.0f &&
             data.a[1] < 2.0f);
}
)";
  std::vector<std::string> inside;
  std::vector<std::string> outside;
  for (const corpus::Statement& each : corpus::split_statements(msl)) {
    (each.is_in_function ? inside : outside).push_back(support::concat(each.line, " ", each.code));
  }
  EXPECT_THAT(inside, testing::ElementsAre("10 return a > b ? a : b;", "21 do {",
                                           "22 data = Data{ 1.0f, 2.0f};",
                                           "24 } while (data.a[0] < 1.0f && data.a[1] < 2.0f);"));
  EXPECT_THAT(outside, testing::IsSupersetOf({"4 float a[2];", "17 #endif"}));
}

}  // namespace
}  // namespace smelt::test
