// The comparisons of the public types. They are defaulted here because the public headers must
// compile as C++17, which cannot default them.
#include <smelt/options.hpp>

namespace smelt {

bool StageVariable::operator==(const StageVariable&) const = default;
bool Tessellation::operator==(const Tessellation&) const = default;
bool MeshLimits::operator==(const MeshLimits&) const = default;
bool Rename::operator==(const Rename&) const = default;
bool TargetDevice::operator==(const TargetDevice&) const = default;
bool WorkaroundChoice::operator==(const WorkaroundChoice&) const = default;
bool SlotBinding::operator==(const SlotBinding&) const = default;
bool ResourceName::operator==(const ResourceName&) const = default;
bool InlineBlock::operator==(const InlineBlock&) const = default;
bool DynamicBuffer::operator==(const DynamicBuffer&) const = default;
bool OutputLocation::operator==(const OutputLocation&) const = default;
bool Options::operator==(const Options&) const = default;
bool YcbcrConversion::operator==(const YcbcrConversion&) const = default;
bool ConstantSampler::operator==(const ConstantSampler&) const = default;

}  // namespace smelt
