#include "spirv/read.hpp"

#include <algorithm>

#include "base/byte_order.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "cfg/repair/repair.hpp"
#include "nir/typing.hpp"
#include "spirv/annotate_origins.hpp"
#include "spirv/declarations/check_support.hpp"
#include "spirv/declarations/declarations.hpp"
#include "spirv/declarations/float_controls.hpp"
#include "spirv/lower/lower.hpp"
#include "spirv/walk.hpp"

namespace smelt::spirv {
namespace {

void repair(Reader& reader, const FunctionSite& site, cfg::Graph& graph, const Failure& flaw) {
  const SpvId id = reader.index.at(site.origin)[2];
  const std::string_view name = reader.index.name_of(id);
  const std::string problem =
      concatenate("the control flow of function %", id, name.empty() ? "" : " '", name,
                  name.empty() ? "" : "'", " is not structured: ", flaw.message);
  if (reader.options.strict()) {
    fail(Cause::invalid, flaw.origin, problem, "; without --strict, smelt repairs it");
  }
  reader.module.warnings.push_back({Cause::invalid, flaw.origin, problem + "; it was repaired"});
  cfg::repair(graph, reader.next_block_name);
}

/// The three steps.
void read_body(Reader& reader, const FunctionSite& site, TypeId result, Observer* observer) {
  FunctionGraph function = read_graph(reader, site);
  cfg::Graph& graph = function.graph;
  if (graph.targets.empty() && !graph.blocks[graph.entry].merge && observer == nullptr) {
    return walk(reader, function, {.steps = {{cfg::StepKind::block, graph.entry}}}, result);
  }
  cfg::Order order = cfg::order_blocks(graph);
  cfg::Constructs constructs = cfg::find_constructs(graph, order);
  if (constructs.flaw) {
    if (observer != nullptr) {
      observer->on_flaw(graph, *constructs.flaw);
    }
    repair(reader, site, graph, *constructs.flaw);
    order = cfg::order_blocks(graph);
    constructs = cfg::find_constructs(graph, order);
  }
  if (constructs.flaw) {
    fail(Cause::internal, constructs.flaw->origin, "after a repair, ", constructs.flaw->message);
  }
  if (observer != nullptr) {
    observer->on_constructs(graph, order, constructs);
  }
  walk(reader, function, cfg::plan_walk(graph, order, constructs), result, observer);
}

void read_parameters(Reader& reader, const Instruction& start, nir::Function& function) {
  for (Instruction in = reader.index.at(start.next());
       in.op() == spv::Op::OpFunctionParameter || is_ignored(reader.index, in);
       in = reader.index.at(in.next())) {
    if (in.op() == spv::Op::OpFunctionParameter) {
      reader.begin(in);
      function.parameters.push_back(
          lower_parameter(reader, in, std::uint32_t(function.parameters.size())));
    }
  }
  reader.begin(start);
  if (function.parameters.size() > limits::function_parameters) {
    fail(Cause::limit, start.origin(), "a function has more parameters than SPIR-V's limit of ",
         limits::function_parameters);
  }
}

void read_function(Reader& reader, const FunctionSite& site, bool is_entry, Observer* observer) {
  const Instruction start = reader.index.at(site.origin);
  nir::Function function{.name = reader.index.name_of(start[2])};
  if (observer != nullptr) {
    observer->on_function(start[2], function.name);
  }
  List<ValueId> prologue;
  reader.begin_function(&site, prologue, function.body);
  reader.begin(start);
  function.result = reader.type(start[1]);
  if (function.result != nir::void_type) {
    selectable_type(reader, start[1]);
  }
  read_parameters(reader, start, function);
  if (is_entry && (function.result != nir::void_type || !function.parameters.empty())) {
    reader.invalid("an entry point must take and return nothing");
  }
  function.body.reserve((site.end - site.origin) / 3 + 4);

  read_body(reader, site, function.result, observer);
  pass_unwritten_parameters_by_value(reader.module, function);
  if (is_entry) {
    reader.builder.body = &prologue;
    initialize_globals(reader);
  }
  function.body.insert(function.body.begin(), prologue.begin(), prologue.end());
  reader.module.functions.push_back(std::move(function));
}

/// Depth first, so that each function is read after those that it calls.
void read_functions(Reader& reader, SpvId entry, Observer* observer) {
  constexpr std::uint32_t in_progress = no_index - 1;
  struct Visit {
    std::uint32_t function;
    std::uint32_t next_call;
  };
  const Index& index = reader.index;
  List<std::uint32_t>& lowered = reader.lowered_functions;
  lowered.assign(index.functions.size(), no_index);
  reader.module.functions.reserve(index.functions.size());
  List<Visit> stack;
  const auto visit = [&](SpvId id) {
    const std::uint32_t function = function_index(reader, id);
    if (lowered[function] == in_progress) {
      reader.unsupported("this call is recursive, which neither Vulkan nor Metal allows");
    }
    if (lowered[function] == no_index) {
      lowered[function] = in_progress;
      stack.push_back({function, index.functions[function].first_call});
    }
  };

  for (visit(entry); !stack.empty();) {
    Visit& top = stack.back();
    const FunctionSite& site = index.functions[top.function];
    if (top.next_call < site.end_call) {
      const Instruction call = index.at(index.calls[top.next_call++]);
      reader.begin(call);
      visit(call[3]);
    } else {
      lowered[top.function] = static_cast<std::uint32_t>(reader.module.functions.size());
      stack.pop_back();
      read_function(reader, site, stack.empty(), observer);
    }
  }
}

}  // namespace

Words in_native_order(Words words, std::vector<Word>& storage) {
  if (words.empty() || words[0] != swap_bytes(spv::MagicNumber) ||
      words.size() > limits::module_words) {
    return words;
  }
  storage.resize(words.size());
  std::ranges::transform(words, storage.begin(), swap_bytes);
  return storage;
}

nir::Module read(Words words, const Request& request, Observer* observer) {
  Reader reader(words, request.options);
  if (request.keeps_printf) {
    recognize_printf(reader.index);
  }
  const Instruction entry_point = read_entry_point(reader);
  read_functions(reader, entry_point[2], observer);
  list_descriptors(reader, entry_point, request.keeps_unused);
  finish_globals(reader);
  finish_float_controls(reader);
  check_support(reader);
  annotate_origins(reader);
  return std::move(reader.module);
}

}  // namespace smelt::spirv
