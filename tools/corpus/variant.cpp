#include "tools/corpus/variant.hpp"

#include <spirv-tools/optimizer.hpp>
#include <string>

#include "tools/input/instructions.hpp"
#include "tools/input/validate.hpp"

namespace smelt::corpus {

std::optional<std::vector<std::uint32_t>> make_variant(const Variant& variant,
                                                       std::span<const std::uint32_t> words) {
  if (variant.optimizer_flag.empty()) return std::vector(words.begin(), words.end());
  if (input::validate(words, input::Rules::universal)) return std::nullopt;

  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_6);
  optimizer.SetMessageConsumer([](auto&&...) {});
  optimizer.RegisterPassFromFlag(std::string(variant.optimizer_flag));
  spvtools::OptimizerOptions options;
  // Its own run of the validator would refuse scalar block layouts.
  options.set_run_validator(false);

  const std::vector<std::uint32_t> source = input::without_source_language(words);
  std::vector<std::uint32_t> result;
  if (!optimizer.Run(source.data(), source.size(), &result, options) ||
      input::validate(result, input::Rules::universal)) {
    return std::nullopt;
  }
  return result;
}

}  // namespace smelt::corpus
