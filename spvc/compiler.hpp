// What a `spvc_compiler` holds: a module, what the host has asked of the MSL, and the result.
#pragma once

#include <smelt/smelt.hpp>

#include "spvc/module.hpp"
#include "spvc/options.hpp"
#include "spvc/types.hpp"
#include "spvc/uses.hpp"

namespace smelt::spvc {

struct Compiler;

struct ConstantHandle {
  Context* context;
  Compiler* compiler;
  SpvId id;
};

/// What the calls for MSL have said.
struct MslRequest {
  OptionValues option_values;
  /// The lists that a call adds to as they are. The rest is filled in when compiling.
  Options options;
  std::map<BindingKey, ResourceBinding2> bindings;
  /// By location.
  std::map<Word, InterfaceVariable2> inputs;
  std::map<Word, InterfaceVariable2> outputs;
  std::map<SpvId, ConstantSampler> samplers_by_variable;
  std::string header_lines;
};

/// A later entry for a binding replaces an earlier one.
template <typename Entry>
void replace_entry(std::vector<Entry>& list, const Entry& entry) {
  std::erase_if(list, [&](const Entry& each) {
    return each.set == entry.set && each.binding == entry.binding;
  });
  list.push_back(entry);
}

struct Translation {
  std::string msl;
  Manifest manifest;
  /// An index into `Module::entry_points`.
  std::size_t entry_point = 0;
  /// The stage writes its outputs to buffers.
  bool is_captured = false;
  /// By variable, the resources that the MSL declares.
  std::map<SpvId, BoundResource> resources{};
  /// Those of the host's bindings that they took.
  std::set<BindingKey> used_bindings{};
};

struct Compiler {
  Compiler(Context& owner, Backend chosen, Module parsed)
      : context(&owner), backend(chosen), module(std::move(parsed)) {}

  const Binary& binary() const { return *module.binary; }
  /// Of the chosen entry point.
  const Uses& uses();

  /// Fails unless this is a compiler for MSL.
  MslRequest& msl();

  /// Fails, for something that SPIRV-Cross would have done. Hosts seldom check each call, so
  /// compiling then fails too, rather than give MSL that lacks what they asked for.
  [[noreturn]] void refuse(const char* call, const std::string& reason);

  Context* context;
  Backend backend;
  Module module;
  MslRequest request;
  /// The first call that was refused, with the reason.
  std::string refusal;
  /// Of the last compile, if that succeeded.
  std::optional<Translation> translation;

  std::map<SpvId, TypeHandle> types;
  std::map<SpvId, ConstantHandle> constants;
  std::map<SpvId, Uses> uses_by_function;
};

/// Fails with an error that names the back end.
[[noreturn]] void reject_backend(Backend backend);

/// The built-in that a variable is, or those of its block's members.
struct BuiltinPart {
  spv::BuiltIn builtin;
  Target target;
};
std::vector<BuiltinPart> builtins_of(const Module& module, const Variable& variable);

/// Whether the chosen entry point uses the built-in, as an input or as an output.
bool uses_builtin(Compiler& compiler, spv::BuiltIn builtin, spv::StorageClass storage);

}  // namespace smelt::spvc
