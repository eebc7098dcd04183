// libvkd3d-shader 1.2 does not give a shader's output signature, so both are read here.
#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "tools/input/direct3d.hpp"
#include "tools/input/little_endian.hpp"

namespace smelt::input {
namespace {

/// Later kinds of chunk put a stream before each element's fields, and a precision after them.
void read_signature(std::string_view tag, std::string_view chunk,
                    std::vector<Semantic>& semantics) {
  const std::size_t start = tag.ends_with('N') ? 0 : 4;
  const std::size_t size = 24 + start + (tag.ends_with('1') ? 4 : 0);
  for (std::size_t i = 0, at = 8 + start; i < word_at(chunk, 0) && at + 24 <= chunk.size();
       ++i, at += size) {
    const std::string_view name =
        chunk.substr(std::min<std::size_t>(word_at(chunk, at), chunk.size()), 256);
    semantics.push_back({std::string(name.substr(0, name.find('\0'))), word_at(chunk, at + 4),
                         tag[0] == 'O', word_at(chunk, at + 16), word_at(chunk, at + 20) & 15});
  }
}

constexpr std::pair<const char*, const char*> builtins[] = {
    {"SV_Position", "Position"},
    {"SV_Position", "FragCoord"},
    {"SV_ClipDistance", "ClipDistance"},
    {"SV_CullDistance", "CullDistance"},
    {"SV_RenderTargetArrayIndex", "Layer"},
    {"SV_ViewportArrayIndex", "ViewportIndex"},
    {"SV_VertexID", "VertexIndex"},
    {"SV_InstanceID", "InstanceIndex"},
    {"SV_PrimitiveID", "PrimitiveId"},
    {"SV_IsFrontFace", "FrontFacing"},
    {"SV_SampleIndex", "SampleId"},
    {"SV_Coverage", "SampleMask"},
    {"SV_Depth", "FragDepth"},
    {"SV_StencilRef", "FragStencilRefEXT"}};

bool names(const Semantic& semantic, const Reflection::Variable& variable,
           std::uint32_t components) {
  if (variable.location) {
    return semantic.register_ == *variable.location &&
           (semantic.mask >> variable.component & ((1U << components) - 1)) != 0;
  }
  return std::ranges::any_of(builtins, [&](const auto& row) {
    return variable.builtin == row.second && boost::istarts_with(semantic.name, row.first);
  });
}

}  // namespace

std::vector<Chunk> split_container(std::string_view container) {
  std::vector<Chunk> chunks;
  for (std::size_t i = 0; i < std::min(word_at(container, 28), 64U); ++i) {
    const std::string_view rest =
        container.substr(std::min<std::size_t>(word_at(container, 32 + 4 * i), container.size()));
    if (rest.size() >= 8) chunks.push_back({rest.substr(0, 4), rest.substr(8, word_at(rest, 4))});
  }
  return chunks;
}

std::vector<Semantic> read_semantics(std::string_view container) {
  constexpr std::string_view tags[] = {"ISGN", "ISG1", "OSGN", "OSG1", "OSG5"};
  std::vector<Semantic> semantics;
  for (const auto& [tag, data] : split_container(container)) {
    if (std::ranges::count(tags, tag) != 0) read_signature(tag, data, semantics);
  }
  return semantics;
}

void add_semantics(const std::vector<Semantic>& semantics, Reflection& reflection) {
  for (Reflection::EntryPoint& entry : reflection.entry_points) {
    for (const Semantic& semantic : semantics) {
      for (Reflection::Variable& variable : semantic.is_output ? entry.outputs : entry.inputs) {
        if (!names(semantic, variable, std::clamp(reflection.types[variable.type].count, 1U, 4U)))
          continue;
        // One variable holds all that share a register.
        variable.semantic += (variable.semantic.empty() ? "" : ",") + semantic.name +
                             (variable.location ? std::to_string(semantic.index) : "");
      }
    }
  }
}

}  // namespace smelt::input
