#include "tools/check/verify/as_kernel.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "tools/check/verify/report.hpp"
#include "tools/exec/inspect/constants.hpp"
#include "tools/exec/run_error.hpp"

namespace smelt::verify {
namespace {

using spv::BuiltIn;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

bool is_only_for_interfaces(Decoration decoration) {
  using enum Decoration;
  constexpr Decoration all[] = {BuiltIn,   Location, Component,     Patch,    PerPrimitiveEXT,
                                Invariant, Flat,     NoPerspective, Centroid, Sample};
  return std::ranges::count(all, decoration) != 0;
}

bool is_only_for_stages(const Instruction& each) {
  using enum spv::Capability;
  if (each.op == Op::OpExtension)
    return each.text(0) == "SPV_EXT_mesh_shader" || each.text(0) == "SPV_KHR_fragment_shading_rate";
  if (each.op == Op::OpCapability) {
    return each[0] == word(Tessellation) || each[0] == word(TessellationPointSize) ||
           each[0] == word(MeshShadingEXT) || each[0] == word(FragmentShadingRateKHR);
  }
  if (each.op != Op::OpExecutionMode) return false;
  const auto mode = spv::ExecutionMode{each[1]};
  const bool is_float_control =
      mode >= spv::ExecutionMode::DenormPreserve && mode <= spv::ExecutionMode::RoundingModeRTZ;
  return mode != spv::ExecutionMode::LocalSize && !is_float_control;
}

class KernelWriter {
 public:
  KernelWriter(const inspect::Module& module, const StageLayout& layout)
      : module_(module), layout_(layout), editor_(module) {}

  Words build() {
    change_declarations();
    Report buffer(editor_);
    editor_.annotate(Op::OpDecorate,
                     {buffer.variable(), word(Decoration::DescriptorSet), layout_.set});
    editor_.annotate(Op::OpDecorate, {buffer.variable(), word(Decoration::Binding), 0});
    counts_ = editor_.variable(StorageClass::Private, uint3_);
    copy_functions();

    editor_.begin_function(module_.entry()[1]);
    find_place();
    set_built_ins();
    editor_.statement(Op::OpStore, {counts_, editor_.declare(Op::OpConstantNull, uint3_, {})});
    const bool shares_inputs = layout_.stage == Stage::mesh;
    if (!shares_inputs) read_inputs(buffer);
    as_owner([&] {
      if (shares_inputs) read_inputs(buffer);
      clear_outputs();
    });
    wait();
    editor_.call({original_entry_});
    wait();
    as_owner([&] { write_outputs(buffer); });
    editor_.end_function();
    return editor_.assemble();
  }

 private:
  bool is_evaluation() const { return layout_.stage == Stage::tessellation_evaluation; }

  StorageClass replace(StorageClass storage) const {
    if (storage == StorageClass::Input) return StorageClass::Private;
    if (storage == StorageClass::Output && is_evaluation()) return StorageClass::Private;
    const bool is_shared =
        storage == StorageClass::Output || storage == StorageClass::TaskPayloadWorkgroupEXT;
    return is_shared ? StorageClass::Workgroup : storage;
  }

  void change_declarations() {
    std::set<Id> blocks;
    for (Instruction& each : editor_.globals) {
      if (each.op != Op::OpTypePointer && each.op != Op::OpVariable) continue;
      const std::uint32_t storage = word(replace(StorageClass{each[0]}));
      if (std::exchange(each.operands[0], storage) == storage) continue;
      if (each.op == Op::OpTypePointer) blocks.insert(each[1]);
      if (each.op == Op::OpTypePointer && module_[each[1]].op == Op::OpTypeArray)
        blocks.insert(module_[each[1]][0]);
      if (each.op == Op::OpVariable) each.operands.resize(1);
    }
    std::erase_if(editor_.globals, [&](const Instruction& each) {
      if (each.op == Op::OpMemberDecorate) return is_only_for_interfaces(Decoration{each[2]});
      if (each.op != Op::OpDecorate) return is_only_for_stages(each);
      if (Decoration{each[1]} == Decoration::Block) return blocks.contains(each[0]);
      return module_[each[0]].op == Op::OpVariable && is_only_for_interfaces(Decoration{each[1]});
    });
    editor_.require(spv::Capability::Shader);
    const auto entry = std::ranges::find(editor_.globals, Op::OpEntryPoint, &Instruction::op);
    entry->operands[0] = word(spv::ExecutionModel::GLCompute);
    if (!editor_.lists_all_variables())
      entry->operands.resize(entry->operands.size() - (entry->used.size() - 1));
    if (exec::is_task_or_mesh(layout_.stage)) return;
    const auto threads = is_evaluation() ? static_cast<std::uint32_t>(layout_.coordinates.size())
                                         : layout_.tessellation.control_points;
    editor_.globals.insert(
        entry + 1, {Op::OpExecutionMode,
                    0,
                    0,
                    {module_.entry()[1], word(spv::ExecutionMode::LocalSize), threads, 1, 1}});
  }

  void copy_functions() {
    const std::vector<Instruction>& all = module_.instructions();
    Id function = 0;
    for (auto at = std::ranges::find(all, Op::OpFunction, &Instruction::op); at != all.end();
         ++at) {
      Instruction each = *at;
      if (each.op == Op::OpFunction) function = each.result;
      if (each.result == module_.entry()[1]) each.result = original_entry_;
      if (each.op == Op::OpControlBarrier) order_shared_memory(each);
      if (each.op == Op::OpSetMeshOutputsEXT) {
        set_counts({each[0], each[1], editor_.uint(0)});
      } else if (each.op == Op::OpEmitMeshTasksEXT) {
        if (function != module_.entry()[1]) {
          throw exec::RunError(exec::RunError::Cause::unsupported,
                               "a task shader can be run only if its entry point emits the tasks");
        }
        set_counts({each[0], each[1], each[2]});
        editor_.statement(Op::OpReturn, {});
      } else {
        editor_.code.push_back(std::move(each));
      }
    }
  }

  void set_counts(const Words& counts) {
    editor_.statement(Op::OpStore,
                      {counts_, editor_.value(Op::OpCompositeConstruct, uint3_, counts)});
  }

  /// What ordered outputs and the payload must now order workgroup memory.
  void order_shared_memory(Instruction& barrier) {
    using Mask = spv::MemorySemanticsMask;
    if (spv::Scope{inspect::evaluate(module_, barrier[0])} != spv::Scope::Workgroup) return;
    const std::uint32_t semantics = inspect::evaluate(module_, barrier[2]);
    if (spv::Scope{inspect::evaluate(module_, barrier[1])} == spv::Scope::Invocation)
      barrier.operands[1] = barrier[0];
    constexpr std::uint32_t orders = 0x1e;
    barrier.operands[2] =
        editor_.uint((semantics & ~(orders | word(Mask::OutputMemory))) | shared_semantics);
  }

  void wait() {
    const Id workgroup = editor_.uint(word(spv::Scope::Workgroup));
    editor_.statement(Op::OpControlBarrier, {workgroup, workgroup, editor_.uint(shared_semantics)});
  }

  Id compute(Op op, Id a, Id b) { return editor_.value(op, uint_, {a, b}); }

  Id load_built_in(BuiltIn built_in, Id type) {
    Id& variable = built_ins_[built_in];
    if (variable == 0) {
      variable = editor_.variable(StorageClass::Input, type);
      editor_.annotate(Op::OpDecorate, {variable, word(Decoration::BuiltIn), word(built_in)});
    }
    return editor_.value(Op::OpLoad, type, {variable});
  }

  void find_place() {
    thread_ = load_built_in(BuiltIn::LocalInvocationIndex, uint_);
    const Id position = load_built_in(BuiltIn::WorkgroupId, uint3_);
    const Id size = load_built_in(BuiltIn::NumWorkgroups, uint3_);
    group_ = editor_.uint(0);
    for (const std::uint32_t axis : {2U, 1U, 0U}) {
      const Id rows = compute(Op::OpIMul, group_, compute(Op::OpCompositeExtract, size, axis));
      group_ = compute(Op::OpIAdd, rows, compute(Op::OpCompositeExtract, position, axis));
    }
    record_ = compute(Op::OpIMul, group_, editor_.uint(layout_.record_words));
  }

  Id coordinate(Id type) {
    Id chosen = 0;
    for (std::uint32_t i = 0; i < layout_.coordinates.size(); ++i) {
      Words parts;
      for (const float part : layout_.coordinates[i])
        parts.push_back(editor_.declare(Op::OpConstant, module_[type][0],
                                        {std::bit_cast<std::uint32_t>(part)}));
      const Id own = editor_.declare(Op::OpConstantComposite, type, parts);
      const Id is_own =
          editor_.value(Op::OpIEqual, editor_.bool_type(), {thread_, editor_.uint(i)});
      const Id lanes =
          editor_.value(Op::OpCompositeConstruct, editor_.bool_type(type), Words(3, is_own));
      chosen = i == 0 ? own : editor_.value(Op::OpSelect, type, {lanes, own, chosen});
    }
    return chosen;
  }

  Id value_of(BuiltIn built_in, Id type) {
    const auto typed = [&](Id own, Id value) {
      return own == type ? value : editor_.value(Op::OpBitcast, type, {value});
    };
    switch (built_in) {
      case BuiltIn::TessCoord: return coordinate(type);
      case BuiltIn::InvocationId:
      case BuiltIn::LocalInvocationIndex: return typed(uint_, thread_);
      case BuiltIn::PrimitiveId: return typed(uint_, group_);
      case BuiltIn::PatchVertices: return typed(uint_, editor_.uint(layout_.input_points));
      case BuiltIn::WorkgroupId:
      case BuiltIn::NumWorkgroups: return typed(uint3_, load_built_in(built_in, uint3_));
      case BuiltIn::DrawIndex:
      case BuiltIn::ViewIndex:
      case BuiltIn::DeviceIndex: return editor_.filled(type, 0);
      default: return load_built_in(built_in, type);
    }
  }

  void set_built_ins() {
    for (const inspect::Port& port : inspect::list_ports(module_, StorageClass::Input)) {
      if (port.built_in && port.rows == 0 && port.path.empty())
        editor_.statement(Op::OpStore, {port.variable, value_of(*port.built_in, port.type)});
    }
  }

  /// One invocation sees to the outputs that all share.
  void as_owner(const std::function<void()>& body) {
    if (is_evaluation()) return body();
    editor_.when(editor_.value(Op::OpIEqual, editor_.bool_type(), {thread_, editor_.uint(0)}),
                 body);
  }

  /// Calls `visit` with a pointer to each number of the span, and its index in the buffer.
  void for_each_number(const Span& span, const std::function<void(Id, Id)>& visit) {
    const inspect::Port& port = span.port;
    const auto visit_row = [&](Id row) {
      const Id start =
          compute(Op::OpIAdd, record_, compute(Op::OpIMul, row, editor_.uint(port.components)));
      for (std::uint32_t i = 0; i < port.components; ++i) {
        Words chain{port.variable};
        if (port.rows != 0) chain.push_back(row);
        for (const std::uint32_t index : port.path) chain.push_back(editor_.uint(index));
        if (port.components > 1) chain.push_back(editor_.uint(i));
        const Id type =
            editor_.pointer_type(replace(StorageClass{module_[port.variable][0]}), port.scalar);
        visit(chain.size() == 1 ? port.variable : editor_.value(Op::OpAccessChain, type, chain),
              compute(Op::OpIAdd, start, editor_.uint(span.word(0, i))));
      }
    };
    port.rows != 0 ? editor_.repeat(span.rows, visit_row)
                   : visit_row(span.rows > 1 ? thread_ : editor_.uint(0));
  }

  void read_inputs(Report& buffer) {
    for (const Span& span : layout_.inputs) {
      for_each_number(span, [&](Id pointer, Id index) {
        const Id bits = buffer.load(index);
        const Id scalar = span.port.scalar;
        editor_.statement(
            Op::OpStore,
            {pointer, scalar == uint_ ? bits : editor_.value(Op::OpBitcast, scalar, {bits})});
      });
    }
  }

  void clear_outputs() {
    for (const Span& span : layout_.outputs) {
      const Id scalar = span.port.scalar;
      const Id mark = module_[scalar].op == Op::OpTypeBool
                          ? editor_.filled(scalar, 0)
                          : editor_.declare(Op::OpConstant, scalar, {report::unwritten});
      for_each_number(span,
                      [&](Id pointer, Id) { editor_.statement(Op::OpStore, {pointer, mark}); });
    }
    for (const Id variable : inspect::interface_of(module_.entry())) {
      const Instruction& declared = module_[variable];
      if (StorageClass{declared[0]} == StorageClass::Output && declared.operands.size() > 1)
        editor_.statement(Op::OpStore, {variable, declared[1]});
    }
  }

  Id as_word(Id scalar, Id value) {
    if (module_[scalar].op == Op::OpTypeBool)
      return editor_.value(Op::OpSelect, uint_,
                           {value, editor_.uint(1), editor_.uint(report::unwritten)});
    return scalar == uint_ ? value : editor_.value(Op::OpBitcast, uint_, {value});
  }

  void write_outputs(Report& buffer) {
    for (const Span& span : layout_.outputs) {
      for_each_number(span, [&](Id pointer, Id index) {
        buffer.store(index, as_word(span.port.scalar,
                                    editor_.value(Op::OpLoad, span.port.scalar, {pointer})));
      });
    }
    if (exec::is_tessellation(layout_.stage)) return;
    const Id counts = editor_.value(Op::OpLoad, uint3_, {counts_});
    for (std::uint32_t i = 0; i < StageLayout::count_words; ++i) {
      const Id count = compute(Op::OpCompositeExtract, counts, i);
      buffer.store(compute(Op::OpIAdd, record_, editor_.uint(i)), count);
    }
  }

  static constexpr std::uint32_t shared_semantics = word(spv::MemorySemanticsMask::AcquireRelease) |
                                                    word(spv::MemorySemanticsMask::WorkgroupMemory);

  const inspect::Module& module_;
  const StageLayout& layout_;
  Editor editor_;
  Id uint_ = editor_.uint_type();
  Id uint3_ = editor_.declare(Op::OpTypeVector, 0, {uint_, 3});
  /// The wrapper takes the entry point's id, which the execution modes name.
  Id original_entry_ = editor_.fresh();
  std::map<BuiltIn, Id> built_ins_;
  Id counts_ = 0;
  Id thread_ = 0;
  Id group_ = 0;
  /// The index of the workgroup's first word.
  Id record_ = 0;
};

}  // namespace

exec::Shader as_kernel(const inspect::Module& module, const StageLayout& layout) {
  exec::Shader kernel = module.shader();
  kernel.module = KernelWriter(module, layout).build();
  kernel.stage = Stage::compute;
  return kernel;
}

}  // namespace smelt::verify
