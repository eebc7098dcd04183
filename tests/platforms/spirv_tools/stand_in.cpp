// The calls that the translating commands make. Each fails, and binary shaders need none of them.
#include <spirv-tools/libspirv.hpp>

spv_validator_options spvValidatorOptionsCreate() { return nullptr; }
void spvValidatorOptionsDestroy(spv_validator_options) {}
void spvValidatorOptionsSetRelaxBlockLayout(spv_validator_options, bool) {}
void spvValidatorOptionsSetUniformBufferStandardLayout(spv_validator_options, bool) {}
void spvValidatorOptionsSetScalarBlockLayout(spv_validator_options, bool) {}
void spvValidatorOptionsSetWorkgroupScalarBlockLayout(spv_validator_options, bool) {}
void spvValidatorOptionsSetAllowLocalSizeId(spv_validator_options, bool) {}

namespace spvtools {

struct SpirvTools::Impl {};

SpirvTools::SpirvTools(spv_target_env) {}
SpirvTools::~SpirvTools() = default;
void SpirvTools::SetMessageConsumer(MessageConsumer) {}
bool SpirvTools::Assemble(const std::string&, std::vector<uint32_t>*, uint32_t) const {
  return false;
}
bool SpirvTools::Disassemble(const uint32_t*, size_t, std::string*, uint32_t) const {
  return false;
}
bool SpirvTools::Validate(const uint32_t*, size_t, spv_validator_options) const { return false; }

}  // namespace spvtools
