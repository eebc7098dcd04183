#include "spirv/reflect/reflect.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "spirv/declarations/descriptors.hpp"
#include "spirv/declarations/entry_point.hpp"
#include "spirv/reflect/reflect_types.hpp"
#include "spirv/words/grammar.hpp"
#include "spirv/words/names.hpp"

namespace smelt::spirv {
namespace {

using spv::Decoration;
using spv::Op;
using Variable = Reflection::Variable;

class Reflector {
 public:
  explicit Reflector(Words words) : reader_(words, options_), types_(reader_, found_.types) {
    reader_.begin_function(nullptr, no_code_, no_code_);
  }

  Reflection run() && {
    for (const Origin origin : index_.resources) {
      add_resource(index_.at(origin));
    }
    for (Origin origin = header_words; origin < index_.words.size();
         origin = index_.at(origin).next()) {
      const Instruction in = index_.at(origin);
      if (in.op() >= Op::OpSpecConstantTrue && in.op() <= Op::OpSpecConstant) {
        add_constant(in);
      }
    }
    for (const Origin origin : index_.entry_points) {
      add_entry_point(index_.at(origin));
    }
    return std::move(found_);
  }

 private:
  /// Entry points share what they list, and variables their blocks, so a small module could ask for
  /// much.
  void spend(std::size_t amount) {
    work_ += amount;
    if (work_ > limits::reflection_work + index_.words.size()) {
      fail(Cause::limit, reader_.builder.origin, "the reflection would exceed smelt's limit of ",
           limits::reflection_work, " words and bytes; split the module by its entry points");
    }
  }

  bool is_read_only(SpvId variable, const Instruction& type) {
    std::uint32_t members = 0;
    index_.for_each_annotation(type[1], [&](const Annotation& annotation) {
      spend(1);
      members += annotation.decoration == Decoration::NonWritable ? 1 : 0;
    });
    return index_.decoration(variable, Decoration::NonWritable) ||
           (type.op() == Op::OpTypeStruct && members >= type.size() - 2);
  }

  void add_resource(const Instruction& variable) {
    const nir::Descriptor descriptor = read_descriptor(reader_, variable);
    const Instruction declared = descriptor_type(reader_, variable);
    const std::uint32_t type = types_.index_of(declared[1]);
    const bool is_storage = descriptor.kind == ResourceKind::storage_buffer ||
                            descriptor.kind == ResourceKind::storage_texture ||
                            descriptor.kind == ResourceKind::storage_texel_buffer;
    spend(descriptor.name.size() + declared.size());
    resources_.emplace(variable[2], found_.resources.size());
    found_.resources.push_back({std::string(descriptor.name), descriptor.kind, descriptor.set,
                                descriptor.binding, descriptor.count, type, types_.size_of(type),
                                is_storage && !is_read_only(variable[2], declared),
                                index_.decoration(variable[2], Decoration::InputAttachmentIndex)});
  }

  void add_constant(const Instruction& in) {
    if (const std::optional<Word> id = index_.decoration(in[2], Decoration::SpecId)) {
      const std::uint64_t bits = std::uint64_t{in.word_or(4, 0)} << 32 |
                                 in.word_or(3, in.op() == Op::OpSpecConstantTrue ? 1 : 0);
      found_.constants.push_back(
          {std::string(index_.name_of(in[2])), *id, types_.index_of(in[1]), bits});
    }
  }

  void annotate(const Annotation& annotation, Variable& variable) {
    spend(1);
    switch (annotation.decoration) {
      case Decoration::Location: variable.location = annotation.operand; break;
      case Decoration::Component: variable.component = annotation.operand; break;
      case Decoration::BuiltIn: variable.builtin = name_of(spv::BuiltIn(annotation.operand)); break;
      case Annotation::semantic:
        variable.semantic =
            index_.at(annotation.operand).string(annotation.member == Annotation::whole ? 3 : 4);
        spend(variable.semantic.size());
        break;
      default: break;
    }
  }

  void add_variable(const Instruction& in, std::vector<Variable>& list) {
    const SpvId type = reader_.declared_type_of(in[2])[3];
    Variable whole{std::string(index_.name_of(in[2])), types_.index_of(type)};
    spend(sizeof whole + whole.name.size());
    index_.for_each_annotation(in[2],
                               [&](const Annotation& annotation) { annotate(annotation, whole); });
    if (found_.types[whole.type].kind != Reflection::TypeKind::structure) {
      return list.push_back(std::move(whole));
    }
    const std::size_t first = list.size();
    for (const Reflection::Member& member : found_.types[whole.type].members) {
      spend(sizeof whole + member.name.size());
      list.push_back({member.name, member.type});
    }
    index_.for_each_annotation(type, [&](const Annotation& annotation) {
      if (annotation.member < list.size() - first) {
        annotate(annotation, list[first + annotation.member]);
      }
    });
    std::optional<std::uint32_t> next = whole.location;
    for (Variable& member : std::span(list).subspan(first)) {
      const std::optional<std::uint32_t> location = member.location ? member.location : next;
      if (member.builtin.empty() && location) {
        member.location = location;
        next = *location + types_.locations_of(member.type);
      }
    }
  }

  std::vector<std::uint32_t> find_used_resources(SpvId entry) {
    std::vector<std::uint32_t> used;
    std::vector<bool> is_seen(found_.resources.size() + index_.functions.size());
    std::vector<Origin> pending;
    spend(is_seen.size() / 64);
    const auto note = [&](SpvId id) {
      const Lowered known = index_.lowered(id);
      const auto resource = resources_.find(id);
      const bool is_function = known.meaning() == Meaning::function;
      if (is_function || resource != resources_.end()) {
        const std::size_t number =
            is_function ? found_.resources.size() + known.index() : resource->second;
        if (!is_seen[number]) {
          is_function ? pending.push_back(index_.find(id).origin)
                      : used.push_back(resource->second);
        }
        is_seen[number] = true;
      }
    };
    for (note(entry); !pending.empty();) {
      Instruction in = index_.at(pending.back());
      for (pending.pop_back(); in.op() != Op::OpFunctionEnd; in = index_.at(in.next())) {
        spend(in.size());
        for_each_operand(in, [&](OperandKind kind, std::uint32_t word) {
          // Instructions of a set that only describes the shader use nothing.
          if (kind == OperandKind::id &&
              (in.op() != Op::OpExtInst ||
               index_.lowered(in[3]).meaning() != Meaning::ignored_instructions)) {
            note(in[word]);
          }
        });
      }
    }
    std::ranges::sort(used);
    return used;
  }

  void add_entry_point(const Instruction& in) {
    reader_.begin(in);
    spend(index_.execution_modes.size());
    const nir::EntryPoint& read = reader_.module.entry = {};
    read_workgroup_size(reader_, in);
    Reflection::EntryPoint entry{std::string(in.string(3)), name_of(spv::ExecutionModel(in[1])),
                                 stage_of(in), read.workgroup_size, read.workgroup_size_ids};
    for (const SpvId id : in.from(3 + words_in(in.string(3)))) {
      const Origin origin = index_.find(id).origin;
      const Instruction variable = origin == no_origin ? in : index_.at(origin);
      const auto storage = spv::StorageClass(variable.word_or(3, 0));
      if (variable.op() == Op::OpVariable &&
          (storage == spv::StorageClass::Input || storage == spv::StorageClass::Output)) {
        add_variable(variable, storage == spv::StorageClass::Input ? entry.inputs : entry.outputs);
      }
    }
    entry.used_resources = find_used_resources(in[2]);
    found_.entry_points.push_back(std::move(entry));
  }

  const Options options_;
  List<ValueId> no_code_;
  Reader reader_;
  const Index& index_ = reader_.index;
  Reflection found_;
  TypeTable types_;
  std::unordered_map<SpvId, std::uint32_t> resources_;
  std::size_t work_ = 0;
};

}  // namespace

Reflection reflect(Words words) { return Reflector(words).run(); }

}  // namespace smelt::spirv
