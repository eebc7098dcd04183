#include "msl/combine/combine.hpp"

#include "api/errors.hpp"

namespace smelt {

Combined combine(Span<Result> translations) noexcept {
  Combined combined;
  combined.error = attempt({}, [&](spirv::Words) {
    if (translations.empty()) {
      fail(Cause::options, no_origin, "there is no translation to combine");
    }
    msl::combine::Combiner combiner;
    for (const Result& translation : translations) {
      if (translation.error) {
        fail(static_cast<Cause>(translation.error->kind), no_origin, translation.error->message);
      }
      combiner.add(translation.msl, translation.manifest);
      ++combined.failed_translation;
    }
    combined.failed_translation = 0;
    auto [text, manifests] = std::move(combiner).finish();
    combined.msl = std::move(text);
    combined.manifests = std::move(manifests);
  });
  return combined;
}

}  // namespace smelt
