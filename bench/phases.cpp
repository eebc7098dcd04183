#include "bench/phases.hpp"

#include "msl/split_accesses.hpp"
#include "nir/passes/passes.hpp"
#include "spirv/index.hpp"
#include "spirv/read.hpp"

namespace smelt::bench {
namespace {

using Words = std::span<const std::uint32_t>;

std::optional<std::string> index(Words words) {
  const spirv::Index scanned(words);
  return std::nullopt;
}

std::optional<std::string> lower(Words words) {
  const nir::Module module = spirv::read(words, {}, nullptr);
  return std::nullopt;
}

std::optional<std::string> transform(Words words) {
  nir::Module module = spirv::read(words, {}, nullptr);
  msl::split_accesses(module, msl::Layouts(module));
  nir::run_passes(module);
  return std::nullopt;
}

}  // namespace

const std::array<Phase, 4> phases{{{"index", index},
                                   {"lowering", lower},
                                   {"passes", transform},
                                   {"printing", translate_with_smelt}}};

}  // namespace smelt::bench
