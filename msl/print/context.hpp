// What the parts of the printer share.
#pragma once

#include "msl/plan/naming.hpp"
#include "msl/print/helpers.hpp"
#include "msl/print/mark.hpp"
#include "msl/print/types.hpp"

namespace smelt::msl {

struct Context {
  Context(const nir::Module& source, const Plan& its_plan, Naming& its_naming,
          std::vector<Mark>* its_marks)
      : module(source),
        plan(its_plan),
        layouts(its_plan.layouts),
        naming(its_naming),
        names(its_naming.names),
        marks(its_marks),
        types(source, its_plan, its_naming),
        out(512 + 14 * std::size_t{source.nodes.size()} + 32 * source.members.size() +
                64 * source.functions.size(),
            source.most_output_bytes) {}

  /// Of the global or the parameter that `handle` comes from.
  HandleUse use_of(ValueId handle) const { return plan.usage.use_of(handle, parameter_uses); }
  /// Of a global or a parameter.
  const Companions& companions_of(ValueId variable) const {
    const nir::Node& node = module[variable];
    return node.op == nir::Op::global ? naming.globals[node.literal].companions
                                      : parameter_companions[node.literal];
  }

  const nir::Module& module;
  const Plan& plan;
  const Layouts& layouts;
  const Naming& naming;
  Names& names;
  std::vector<Mark>* marks;
  Types types;
  Helpers helpers;
  /// One for each parameter of the overload that is being printed.
  std::span<const HandleUse> parameter_uses;
  List<Companions> parameter_companions;
  /// Constant arrays that were named, and so must be defined at program scope.
  List<ValueId> constant_arrays;
  Text out;
};

}  // namespace smelt::msl
