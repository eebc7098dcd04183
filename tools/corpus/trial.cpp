#include "tools/corpus/trial.hpp"

#include <regex>

#include "tools/corpus/crash_note.hpp"
#include "tools/corpus/save.hpp"

namespace smelt::corpus {
namespace {

// "capability 5345" or "%12 is not supported" leaves the user to look the feature up.
bool names_a_feature(const std::string& message) {
  static const std::regex number_for_name(
      R"(^(%\d+ is )?(not |un)supported\.?$|)"
      R"((opcode|instruction|capability|built-?in|decoration|class|model?|stage) #?\d+)",
      std::regex::icase);
  return !message.empty() && !std::regex_search(message, number_for_name);
}

bool may_refuse(const std::string& tier, const Error& error) {
  if (tier == "core") return false;
  // Only the repair tier is known to break SPIR-V's rules.
  const bool fitting_kind = error.kind == ErrorKind::unsupported ||
                            error.kind == ErrorKind::limit ||
                            (error.kind == ErrorKind::invalid && tier == "repair");
  return fitting_kind && names_a_feature(error.message);
}

}  // namespace

void run_trial(const std::filesystem::path& corpus, Trial& trial) {
  const std::string binary = trial.stem.string() + ".spv";
  const CrashNote note(binary);
  const input::Module module = input::load(corpus / trial.shader.file);
  if (module.error) {
    trial.failure = cli::make_failure(corpus / trial.shader.file, *module.error);
    return;
  }
  const auto words = make_variant(*trial.variant, module.words, binary);
  if (!words) {
    trial.verdict = Verdict::skipped;
    return;
  }
  save_words(binary, *words);

  const Result result = translate(*words, {.assert_layout = true});
  if (result.error) {
    trial.failure = cli::make_failure(binary, *result.error, *words);
    if (may_refuse(trial.shader.tier, *result.error)) trial.verdict = Verdict::refused;
    return;
  }
  save(trial.stem.string() + ".metal", result.msl);
  trial.verdict = Verdict::translated;
}

}  // namespace smelt::corpus
