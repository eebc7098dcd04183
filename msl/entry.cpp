#include "msl/entry.hpp"

#include <algorithm>

#include "msl/resources.hpp"
#include "msl/statements.hpp"
#include "msl/varyings.hpp"

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Space;
using nir::TypeKind;

bool holds_matrix(const nir::Module& module, TypeId outermost) {
  std::vector<TypeId> pending{outermost};
  std::vector<bool> is_seen(module.types.size());
  while (!pending.empty()) {
    const TypeId type = module.innermost(pending.back());
    pending.pop_back();
    if (is_matrix(type)) {
      return true;
    }
    if (module[type].kind == TypeKind::structure && !is_seen[type.index]) {
      is_seen[type.index] = true;
      for (const nir::Member& member : module.members_of(module[type])) {
        pending.push_back(member.type);
      }
    }
  }
  return false;
}

Name name_variable(Context& cx, ValueId variable, std::string_view stem) {
  const Node& node = cx.module[variable];
  return cx.names.of(variable) =
             cx.names.claim({cx.module.names[node.name], stem, node.literal}, Scope::global);
}

void provide_private(Context& cx, EntryParts& parts, ValueId variable) {
  const TypeId type = cx.module[variable].type;
  const Name name = name_variable(cx, variable, "global");
  cx.types.spell(type, parts.next_prologue_line());
  parts.prologue << ' ' << cx.names[name]
                 << (cx.module[type].kind == TypeKind::array ? ";\n" : " = {};\n");
}

/// Blocks are all views of the same memory, which `views_of` is.
void provide_workgroup(Context& cx, EntryParts& parts, ValueId variable, Name views_of) {
  const Node& node = cx.module[variable];
  if (cx.module.entry.stage != nir::Stage::compute) {
    fail(Cause::invalid, node.origin, "only a compute shader has workgroup memory");
  }
  const ShapeId shape = cx.layouts.shape_of(variable);
  const bool is_view = shape && views_of;
  if (!is_view && holds_matrix(cx.module, node.type)) {
    cx.versions.require(msl_3_0, "matrices in workgroup memory", node.origin);
  }
  const Name name = name_variable(cx, variable, "shared");
  Text& out = parts.next_prologue_line();
  const bool is_pointer = cx.module[node.type].kind == TypeKind::pointer;
  out << (is_pointer ? "" : "threadgroup ");
  cx.types.spell(node.type, shape, out);
  out << (is_pointer ? " threadgroup " : is_view ? "& " : " ") << cx.names[name];
  if (is_view) {
    out << " = *(threadgroup ";
    cx.types.spell(node.type, shape, out);
    out << "*)" << cx.names[views_of];
  }
  out << ";\n";
}

/// Memory for all of the workgroup's blocks, if there are several.
Name provide_block_memory(Context& cx, EntryParts& parts) {
  constexpr std::uint64_t unit = 16;
  std::uint32_t blocks = 0;
  std::uint64_t bytes = 0;
  for (const nir::Global& global : cx.module.globals) {
    const Node& node = cx.module[global.node];
    if (node.space == Space::workgroup && global.binding != no_index && cx.usage.is_reached(node)) {
      ++blocks;
      const Shape& shape = cx.layouts[cx.layouts.shape_of(global.node)];
      if (shape.is_resizable && blocks > 1) {
        fail(Cause::unsupported, node.origin, "a specialization constant sizes one of several ",
             "workgroup blocks; run spirv-opt --freeze-spec-const");
      }
      bytes = std::max(bytes, shape.size);
    }
  }
  if (blocks < 2) {
    return {};
  }
  const Name name = cx.names.claim({.stem = "block_memory"}, Scope::global);
  parts.next_prologue_line() << "threadgroup uint4 " << cx.names[name] << '['
                             << (bytes + unit - 1) / unit << "];\n";
  return name;
}

}  // namespace

void provide_globals(Context& cx, EntryParts& parts) {
  BuiltinInputs builtins(cx, parts);
  provide_stage_inputs(cx, parts, builtins);
  provide_stage_outputs(cx, parts, builtins);
  // Built-ins first, since some of them reserve a buffer's slot.
  builtins.provide_all();
  provide_resources(cx, parts);
  const Name block_memory = provide_block_memory(cx, parts);
  for (const nir::Global& global : cx.module.globals) {
    const Node& node = cx.module[global.node];
    if (node.op != nir::Op::global || !cx.usage.is_reached(node)) {
      continue;
    }
    if (node.space == Space::workgroup) {
      provide_workgroup(cx, parts, global.node, block_memory);
    } else if (!cx.names.of(global.node) && !cx.usage.is_local(node)) {
      provide_private(cx, parts, global.node);
    }
  }
}

void define_entry_point(Context& cx, const EntryParts& parts, const Schedule& schedule) {
  constexpr std::string_view keywords[] = {"vertex ", "fragment ", "kernel "};
  const nir::EntryPoint& entry = cx.module.entry;
  if (entry.stage == nir::Stage::fragment &&
      (entry.early_fragment_tests || entry.post_depth_coverage)) {
    cx.out << "[[early_fragment_tests]]\n";
  }
  cx.out << keywords[std::size_t(entry.stage)]
         << (cx.output_type ? cx.names[cx.output_type] : "void") << ' '
         << cx.names[cx.function_names.back()] << '(' << parts.parameters.view() << ")\n{\n"
         << parts.prologue.view();
  cx.names.begin_function();
  print_body(cx, cx.module.functions.back(), schedule, parts.epilogue.view());
  cx.out << "}\n";
}

}  // namespace smelt::msl
