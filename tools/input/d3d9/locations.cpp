#include "tools/input/d3d9/locations.hpp"

#include <algorithm>
#include <iterator>

namespace smelt::input::d3d9 {
namespace {

constexpr const char* usage_names[] = {
    "POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL", "PSIZE", "TEXCOORD", "TANGENT",
    "BINORMAL", "TESSFACTOR",  "POSITIONT",    "COLOR",  "FOG",   "DEPTH",    "SAMPLE"};

/// By location. Up to NORMAL1, this is the order of Direct3D 8's input registers.
constexpr Semantic common_semantics[] = {
    {Usage::position, 0},  {Usage::blend_weight, 0}, {Usage::blend_indices, 0},
    {Usage::normal, 0},    {Usage::point_size, 0},   {Usage::colour, 0},
    {Usage::colour, 1},    {Usage::texcoord, 0},     {Usage::texcoord, 1},
    {Usage::texcoord, 2},  {Usage::texcoord, 3},     {Usage::texcoord, 4},
    {Usage::texcoord, 5},  {Usage::texcoord, 6},     {Usage::texcoord, 7},
    {Usage::position, 1},  {Usage::normal, 1},       {Usage::tangent, 0},
    {Usage::binormal, 0},  {Usage::fog, 0},          {Usage::colour, 2},
    {Usage::colour, 3},    {Usage::texcoord, 8},     {Usage::texcoord, 9},
    {Usage::texcoord, 10}, {Usage::texcoord, 11},    {Usage::texcoord, 12},
    {Usage::texcoord, 13}, {Usage::texcoord, 14},    {Usage::texcoord, 15}};
static_assert(std::size(common_semantics) <= attribute_count);

}  // namespace

std::string Semantic::name() const {
  return usage_names[static_cast<std::size_t>(usage)] + std::to_string(index);
}

std::uint32_t location_of(Semantic semantic) {
  const Semantic* const found = std::ranges::find(common_semantics, semantic);
  if (found != std::end(common_semantics)) {
    return static_cast<std::uint32_t>(found - common_semantics);
  }
  return 32 + 16 * static_cast<std::uint32_t>(semantic.usage) + semantic.index;
}

Semantic default_semantic(std::uint32_t input_register) { return common_semantics[input_register]; }

}  // namespace smelt::input::d3d9
