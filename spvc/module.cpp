#include "spvc/module.hpp"

namespace smelt::spvc {

Module::Module(const Binary& parsed) : binary(&parsed), annotations(parsed) {
  const spirv::Index& index = parsed.index;
  if (index.entry_points.empty()) {
    fail(Cause::invalid, no_origin, "the module has no entry point; it is cut short or a library");
  }
  for (const Origin origin : index.entry_points) {
    const Instruction in = index.at(origin);
    const char* const name = in.string(3).data();
    if (index.lowered(in[2]).meaning() != spirv::Meaning::function) {
      fail(Cause::invalid, origin, "the entry point '", name,
           "' has no function; the module is invalid or cut short");
    }
    entry_points.push_back(
        {spv::ExecutionModel(in[1]), in[2], name, in.from(3 + spirv::words_in(name))});
    modes_by_function.try_emplace(in[2]);
  }
  for (const Origin origin : index.execution_modes) {
    const Instruction in = index.at(origin);
    const Words operands = in.from(3);
    modes_by_function[in[1]].emplace(
        spv::ExecutionMode(in[2]),
        ExecutionMode{{operands.begin(), operands.end()}, in.op() == spv::Op::OpExecutionModeId});
  }
}

std::vector<Variable> Module::own_variables() const {
  const std::set<SpvId> listed(entry_point().interface.begin(), entry_point().interface.end());
  std::vector<Variable> own;
  for (const Variable& variable : binary->variables) {
    const bool is_varying = variable.storage == spv::StorageClass::Input ||
                            variable.storage == spv::StorageClass::Output;
    // Old compilers left inputs and outputs off the list of a lone entry point.
    const bool must_be_listed =
        binary->lists_all_globals() || (is_varying && entry_points.size() > 1);
    if (!must_be_listed || listed.contains(variable.id)) {
      own.push_back(variable);
    }
  }
  return own;
}

}  // namespace smelt::spvc
