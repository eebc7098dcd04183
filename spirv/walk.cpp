#include "spirv/walk.hpp"

#include <algorithm>

#include "spirv/lower/lower.hpp"

namespace smelt::spirv {
namespace {

using cfg::BlockId;
using cfg::StepKind;
using nir::Op;

constexpr std::uint16_t temporary_variable = nir::is_scratch | nir::is_assigned_first;

class Walk {
 public:
  Walk(Reader& reader, const FunctionGraph& function, const cfg::Plan& plan, TypeId result)
      : reader_(reader),
        builder_(reader.builder),
        function_(function),
        plan_(plan),
        result_(result),
        flags_(plan.flags.size()) {}

  void run(Observer* observer) {
    open_conditions_.reserve(plan_.steps.size() > 1 ? cfg::usual_depth : 0);
    for (const cfg::Step& step : plan_.steps) {
      const ValueId first{builder_.module.nodes.size()};
      take(step);
      if (observer != nullptr) [[unlikely]] {
        observer->on_step(step, builder_.module, first);
      }
    }
  }

 private:
  struct Assignment {
    ValueId variable;
    ValueId value;
  };

  void take(const cfg::Step& step) {
    switch (step.kind) {
      case StepKind::block:
        return graph().is_added(step.block) ? set_selector(graph().addition(step.block))
                                            : emit_block(function_.sites[step.block.index]);
      case StepKind::edge:
        return assign_phis(step.block,
                           [&](BlockId to) { return to == graph().original(step.target); });
      case StepKind::switch_: return begin_switch(step.block);
      case StepKind::if_true: return open_if(reader_.value(begin_terminator(step.block)[1]));
      case StepKind::if_case: return open_if(test_case(step.block, plan_.tests[step.index]));
      case StepKind::if_flag: return open_if(builder_.load(flags_[step.index]));
      case StepKind::end_if:
        last_condition_ = open_conditions_.back();
        open_conditions_.pop_back();
        return mark(Op::end_if);
      case StepKind::else_: return mark(Op::else_);
      case StepKind::loop: return open_loop(nir::LoopKind::repeats, unroll_hint(step.block));
      case StepKind::wrapper: return open_loop(nir::LoopKind::once);
      case StepKind::continuing: return mark(Op::continuing);
      case StepKind::end_loop:
        mark(Op::end_loop, {}, open_loops_.back());
        return open_loops_.pop_back();
      case StepKind::break_: return mark(Op::break_);
      case StepKind::continue_: return mark(Op::continue_);
      case StepKind::clear_flag:
        flags_[step.index] =
            builder_.local(nir::bool_type, cfg::flag_names[std::size_t(plan_.flags[step.index])],
                           temporary_variable);
        return builder_.store(flags_[step.index], builder_.constant(nir::bool_type, 0));
      case StepKind::set_flag:
        return builder_.store(flags_[step.index], builder_.constant(nir::bool_type, 1));
    }
  }

  const cfg::Graph& graph() const { return function_.graph; }

  /// Every node of control flow ends a straight run.
  void mark(Op op, std::initializer_list<ValueId> operands = {}, nir::LoopKind kind = {}) {
    builder_.append({.op = op, .literal = std::uint32_t(kind)}, operands);
    ++reader_.run;
  }

  void open_if(ValueId condition) {
    builder_.require(builder_.type_of(condition) == nir::bool_type);
    mark(Op::if_, {condition});
    open_conditions_.push_back(condition);
  }

  void open_loop(nir::LoopKind kind, ValueId hint = {}) {
    hint ? mark(Op::loop, {hint}, kind) : mark(Op::loop, {}, kind);
    open_loops_.push_back(kind);
  }

  ValueId unroll_hint(BlockId header) {
    using Mask = spv::LoopControlMask;
    const Origin origin =
        graph().is_added(header) ? no_origin : function_.sites[header.index].merge;
    if (origin == no_origin || reader_.index.at(origin).op() != spv::Op::OpLoopMerge) {
      return {};
    }
    const Instruction merge = reader_.index.at(origin);
    const auto has = [control = merge.word_or(3, 0)](Mask bit) {
      return (control & Word(bit)) != 0;
    };
    if (has(Mask::PartialCount)) {
      // Each of the hints from DependencyLength up to this one has an operand.
      constexpr Word earlier = Word(Mask::PartialCount) - Word(Mask::DependencyLength);
      const Word count = merge[4 + std::uint32_t(std::popcount(merge[3] & earlier))];
      return builder_.constant(nir::uint_type, std::clamp<Word>(count, 1, INT32_MAX));
    }
    return has(Mask::DontUnroll) ? builder_.constant(nir::uint_type, 1)
           : has(Mask::Unroll)   ? builder_.constant(nir::uint_type, nir::unroll_fully)
                                 : ValueId{};
  }

  Instruction begin_terminator(BlockId block) {
    const Instruction terminator = reader_.index.at(function_.sites[block.index].terminator);
    reader_.begin(terminator);
    return terminator;
  }

  void emit_block(const BlockSite& site) {
    const Index& index = reader_.index;
    lower_instructions(reader_, index.at(site.label).next(), site.terminator);
    const Instruction terminator = index.at(site.terminator);
    reader_.begin(terminator);
    switch (terminator.op()) {
      case spv::Op::OpReturn: return emit_return({});
      case spv::Op::OpReturnValue: return emit_return(reader_.value(terminator[1]));
      case spv::Op::OpEmitMeshTasksEXT: lower_mesh_tasks(reader_, terminator); [[fallthrough]];
      case spv::Op::OpUnreachable:
        return emit_return(result_ == nir::void_type ? ValueId{} : builder_.zero(result_));
      case spv::Op::OpKill:
      case spv::Op::OpTerminateInvocation:
        reader_.require_fragment_stage("discard");
        return mark(Op::kill);
      default: return;
    }
  }

  void emit_return(ValueId value) {
    builder_.require(result_ == (value ? builder_.type_of(value) : nir::void_type));
    value ? mark(Op::return_, {value}) : mark(Op::return_);
  }

  ValueId variable_of(const Instruction& phi) {
    if (const ValueId known = reader_.variable_of_phi(phi[2]);
        known && reader_.module[known].origin == phi.origin()) {
      return known;
    }
    const ValueId variable = builder_.local(selectable_type(reader_, phi[1]),
                                            reader_.index.name_of(phi[2]), temporary_variable);
    reader_.define(phi[2], Lowered(Meaning::phi, variable.index));
    return variable;
  }

  /// All values are read before any is written: one phi may feed another of the same block.
  template <typename IsTarget>
  void assign_phis(BlockId from, IsTarget is_target) {
    if (function_.copies.empty() || graph().is_added(from)) {
      return;
    }
    assignments_.clear();
    for (std::uint32_t i = function_.first_copy[from]; i != no_index;
         i = function_.copies[i].next) {
      const PhiCopy& copy = function_.copies[i];
      if (is_target(copy.target)) {
        const Instruction phi = reader_.index.at(copy.phi);
        reader_.begin(phi);
        const ValueId variable = variable_of(phi);
        if (copy.value != phi[2]) {
          assignments_.push_back({variable, reader_.value(copy.value)});
        }
      }
    }
    for (const Assignment& assignment : assignments_) {
      builder_.store(assignment.variable, assignment.value);
    }
  }

  ValueId variable_of(BlockId dispatcher) {
    dispatched_.resize(graph().blocks.size());
    ValueId& variable = dispatched_[dispatcher];
    return variable =
               variable ? variable : builder_.local(nir::uint_type, "next", temporary_variable);
  }

  void set_selector(const cfg::AddedBlock& block) {
    if (block.dispatcher) {
      builder_.store(variable_of(block.dispatcher),
                     builder_.constant(nir::uint_type, block.choice));
    }
  }

  /// The selector is read once, before any case runs.
  void begin_switch(BlockId header) {
    selectors_.resize(graph().blocks.size());
    if (graph().is_added(header)) {
      selectors_[header] = builder_.load(variable_of(header));
      return;
    }
    selectors_[header] = reader_.value(begin_terminator(header)[1]);
    const TypeId type = builder_.type_of(selectors_[header]);
    builder_.require(is_scalar(type) && is(type, nir::ints));
    // None of these edges is a back edge, so a phi that is assigned in vain is not in use.
    last_switch_to_.resize(graph().blocks.size());
    for (const BlockId target : graph().successors(header)) {
      last_switch_to_[target] = header;
    }
    assign_phis(header, [&](BlockId to) { return last_switch_to_[to] == header; });
  }

  std::uint64_t literal_of(BlockId header, std::uint32_t label, std::uint32_t width) {
    if (graph().is_added(header)) {
      return label;
    }
    const Instruction in = begin_terminator(header);
    const std::uint32_t word = 3 + (label - 1) * (width + 1);
    const std::uint64_t high = width == 2 ? std::uint64_t{in[word + 1]} << 32 : 0;
    return high | in[word];
  }

  ValueId test_case(BlockId header, const cfg::CaseTest& test) {
    const ValueId selector = selectors_[header];
    const TypeId type = builder_.type_of(selector);
    const std::uint32_t width = bits_of(type) == 64 ? 2 : 1;
    // Flipping the sign bit makes signed labels sort, and count up, as unsigned numbers.
    const std::uint64_t all_bits = ~std::uint64_t{0} >> (64 - bits_of(type));
    const std::uint64_t bias = is(type, nir::sints) ? all_bits / 2 + 1 : 0;
    labels_.clear();
    for (const std::uint32_t label :
         std::span(plan_.labels).subspan(test.first_label, test.label_count)) {
      labels_.push_back((literal_of(header, label, width) & all_bits) ^ bias);
    }
    std::ranges::sort(labels_);

    const auto compare = [&](Op op, std::uint64_t label) {
      return builder_.compare(op, selector, builder_.constant(type, label ^ bias));
    };
    const bool is_negated = test.is_negated;
    ValueId matches;
    for (std::size_t first = 0, last = 0; first < labels_.size(); first = ++last) {
      while (last + 1 < labels_.size() && labels_[last + 1] == labels_[last] + 1) {
        ++last;
      }
      last = last - first < 2 ? first : last;
      ValueId term;
      if (first == last) {
        term = compare(is_negated ? Op::ne : Op::eq, labels_[first]);
      } else {
        term = builder_.apply(is_negated ? Op::or_ : Op::and_,
                              {compare(is_negated ? Op::lt : Op::ge, labels_[first]),
                               compare(is_negated ? Op::gt : Op::le, labels_[last])});
      }
      matches = matches ? builder_.apply(is_negated ? Op::and_ : Op::or_, {matches, term}) : term;
    }
    if (!matches) {
      return builder_.constant(nir::bool_type, 1);
    }
    return test.follows_previous ? builder_.apply(Op::or_, {last_condition_, matches}) : matches;
  }

  Reader& reader_;
  nir::Builder& builder_;
  const FunctionGraph& function_;
  const cfg::Plan& plan_;
  TypeId result_;
  List<ValueId> flags_;
  Store<ValueId, cfg::Block> selectors_;
  /// The variables behind the selectors of added switches.
  Store<ValueId, cfg::Block> dispatched_;
  Store<BlockId, cfg::Block> last_switch_to_;
  List<ValueId> open_conditions_;
  List<nir::LoopKind> open_loops_;
  ValueId last_condition_;
  List<Assignment> assignments_;
  List<std::uint64_t> labels_;
};

}  // namespace

void walk(Reader& reader, const FunctionGraph& function, const cfg::Plan& plan, TypeId result,
          Observer* observer) {
  Walk(reader, function, plan, result).run(observer);
}

}  // namespace smelt::spirv
