// What the parts of the printer share.
#pragma once

#include "msl/helpers.hpp"
#include "msl/types.hpp"
#include "msl/usage.hpp"
#include "msl/write.hpp"

namespace smelt::msl {

/// How the entry point provides a global.
struct Provision {
  /// It is a member of `in` or `out`, and is passed with that.
  bool is_stage_member = false;
  /// Buffers: the first Metal slot.
  std::uint32_t slot = 0;
  /// Combined textures and samplers: the sampler.
  Name sampler{};
  /// Inputs that are interpolated by hand: their first part in `Context::interpolants`.
  std::uint32_t first_interpolant = 0;
};

/// A member of `in`.
struct Interpolant {
  Name member;
  bool is_flat;
};

struct Context {
  Context(const nir::Module& source, const Layouts& its_layouts, const Settings& wanted)
      : module(source),
        layouts(its_layouts),
        settings(wanted),
        versions(wanted.newest_version),
        names(source),
        types(source, its_layouts, names, versions),
        usage(source, versions),
        provisions(source.globals.size()),
        out(1024 + 20 * std::size_t{source.nodes.size()} + 40 * source.members.size()) {}

  const nir::Module& module;
  const Layouts& layouts;
  const Settings& settings;
  Versions versions;
  Names names;
  Types types;
  Usage usage;
  Helpers helpers;
  /// By global.
  std::vector<Provision> provisions;
  std::vector<Interpolant> interpolants;
  /// By function.
  std::vector<Name> function_names;
  /// Of the current function's combined parameters.
  std::vector<std::pair<ValueId, Name>> parameter_samplers;
  /// Constant arrays that were named, and so must be defined at program scope.
  std::vector<ValueId> tables;
  /// The types of `in` and `out`, if the entry point has them.
  Name input_type;
  Name output_type;
  Text out;
};

}  // namespace smelt::msl
