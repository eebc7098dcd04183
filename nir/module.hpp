// NIR: one entry point and what it reaches, as flat tables. docs/nir.md describes it.
#pragma once

#include <smelt/sampler.hpp>
#include <span>
#include <string_view>

#include "base/limits.hpp"
#include "nir/op.hpp"

namespace smelt::nir {

enum NodeFlag : std::uint16_t {
  /// A literal, or a composite of literals. It is in no body.
  is_constant = 1 << 0,
  /// Places: the shader never writes them, though another may.
  is_read_only = 1 << 1,
  /// Places and accesses: memory may change or be read by other means, so each access must happen.
  is_volatile = 1 << 2,
  /// Variables and parameters: stored to as a whole; written more often, or in any other way.
  is_stored = 1 << 3,
  is_rewritten = 1 << 4,
  /// Locals that no programmer named. They go if nothing reads them.
  is_scratch = 1 << 5,
  /// Locals that are always assigned before they are read: phis and flags.
  is_assigned_first = 1 << 6,
  /// Parameters that are places to their function, which only reads them. Callers pass a value.
  is_passed_by_value = 1 << 7,
  /// Textures, samplers and arrays of them. Like places, they are never temporaries.
  is_handle = 1 << 8,
  /// Buffers, images and accesses to them: other workgroups must see what is written.
  is_coherent = 1 << 9,
  /// Stores: the memory is also accessed as other types.
  is_type_punned = 1 << 10,
  /// Places and accesses: they would be volatile even if they were not coherent.
  stays_volatile = 1 << 11,
  /// Arrays that are a thread's own variables: they start as zero, as other variables do.
  is_zeroed = 1 << 12,
  /// Globals: a parameter or a `bind` gives the memory, so nothing declares it.
  is_bound = 1 << 13,
  /// It computes an operand that a `lazy` operation after it may skip, and must run only if that
  /// operand is wanted. Only `polish` sets this, so no other pass has to keep it true.
  is_guarded = 1 << 14,
  has_guarded_operand = 1 << 15,
};

/// Memory that other workgroups watch.
inline constexpr std::uint16_t volatile_and_coherent = is_volatile | is_coherent;

/// How many operands name a node. Storing a whole local is not a use of it. Only the builder and
/// the rewriter change a count, so a pass cannot get it wrong.
class UseCount {
 public:
  constexpr operator std::uint32_t() const { return count_; }

 private:
  friend class Builder;
  friend class Rewriter;
  std::uint32_t count_ = 0;
};

/// How many nodes of each operation the bodies hold now, so that a pass can tell at once that it
/// has nothing to do. The builder and the rewriter keep it exact.
class Census {
 public:
  std::uint32_t operator[](Op op) const { return counts_[std::size_t(op)]; }

  /// Whether any operation with the trait occurs.
  template <Trait::Bit Wanted>
  bool has() const {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return ((nir::has(Op(Index), Wanted) ? counts_[Index] : 0) | ...) != 0;
    }(std::make_index_sequence<op_count>());
  }

  /// Variables are in no body, so these can only rule something out: that a thread has a bool of
  /// its own, or an array that is never stored to as a whole.
  bool may_have_unset_array() const { return unset_arrays_ != 0; }
  bool may_have_bool_variable() const { return may_have_bool_variable_; }
  /// Whether the result of unsigned arithmetic was ever converted to an int.
  bool may_have_unsigned_detour() const { return may_have_unsigned_detour_; }

 private:
  friend class Builder;
  friend class Rewriter;
  std::array<std::uint32_t, op_count> counts_{};
  std::uint32_t unset_arrays_ = 0;
  bool may_have_bool_variable_ = false;
  bool may_have_unsigned_detour_ = false;
};

/// A value, a place or a statement. A place has a `space`, and the `type` of what it holds.
struct Node {
  static constexpr std::uint32_t most_operands_within = 3;

  bool has(NodeFlag flag) const { return (flags & flag) != 0; }
  bool is_place() const { return space != Space::none; }
  /// Where it has fewer operands, these are the module's blank node.
  ValueId first() const { return operands[0]; }
  ValueId second() const { return operands[1]; }

  Op op = Op::constant;
  Space space = Space::none;
  std::uint16_t flags = 0;
  TypeId type = void_type;
  /// The operation's immediate operand: a constant's low 32 bits; which parameter, global, member
  /// or function it is; a swizzle at two bits a component; or one of op.hpp's enums.
  std::uint32_t literal = 0;
  UseCount uses{};
  /// An index into `Module::names`. Zero is no name.
  std::uint32_t name = 0;
  Origin origin = no_origin;
  std::uint32_t operand_count = 0;
  /// If they do not all fit, the last is where they begin in `Module::operand_lists`.
  ValueId operands[most_operands_within] = {{0}, {0}, {0}};
};
static_assert(sizeof(Node) == 40);

/// What a `global` node's literal indexes.
struct Global {
  ValueId node{};
  Linkage linkage{};
  /// Resources: the index in `Module::descriptors`.
  std::uint32_t descriptor = no_index;
  /// Buffers and images: the host may bind the same memory to any other that is aliased.
  bool is_aliased = false;
  /// Workgroup memory with offsets. All such blocks are views of the same memory.
  bool is_workgroup_block = false;
  /// False for a member of an input or output block that the shader never names.
  bool is_used = true;
  /// A built-in that a pass needs, and that the shader does not declare.
  bool is_added = false;
  /// An output that is in memory that other invocations can reach.
  bool is_shared_output = false;
  /// An input or an output with an element for each vertex or primitive.
  bool is_arrayed = false;
  /// An output that the host does not want passed on.
  bool is_masked = false;
};

/// What a pass has added beside a resource of the shader's. Its descriptor follows that resource's,
/// with the same binding and the kind `other`.
enum class Addition : std::uint8_t {
  none,
  second_plane,
  third_plane,
  chroma_sampler,
  atomic_buffer
};

/// A resource as the host knows it.
struct Descriptor {
  std::string_view name{};
  ResourceKind kind = ResourceKind::other;
  bool is_array = false;
  bool is_used = false;
  Addition addition = Addition::none;
  /// The host looks its variable up by name.
  bool has_fixed_name = false;
  std::uint32_t set = 0;
  std::uint32_t binding = no_binding;
  /// Zero for an unsized array, until a binding gives it a size.
  std::uint32_t count = 1;
  std::uint32_t attachment = no_index;
  /// An index into `Module::constant_samplers`, if its sampler is one.
  std::uint32_t constant_sampler = no_index;
  Origin origin = no_origin;
  /// None unless it is used or kept.
  ValueId variable{};
};

inline bool has_same_binding(const Descriptor& a, const Descriptor& b) {
  return &a == &b || (a.binding == b.binding && a.set == b.set && a.binding != no_binding &&
                      a.set != push_constant_set);
}

/// What a `spec_constant` node's literal indexes.
struct SpecConstant {
  ValueId node{};
  ValueId default_value{};
  std::uint32_t id = 0;
  bool sizes_an_array = false;
};

/// The code from `origin` on comes from this line, until the next. Zero is no line.
struct SourceLine {
  Origin origin;
  std::uint32_t line;
  std::string_view file;
};

/// The id that the instruction at `origin` defines.
struct ResultId {
  Origin origin;
  std::uint32_t id;
};

struct Function {
  std::string_view name{};
  TypeId result = void_type;
  List<ValueId> parameters{};
  List<ValueId> body{};
};

struct Module {
  explicit Module(std::size_t expected_nodes = 0);

  Node& operator[](ValueId id) { return nodes[id]; }
  const Node& operator[](ValueId id) const { return nodes[id]; }
  const Type& operator[](TypeId id) const { return types[id]; }

  ValueId id_of(const Node& node) const {
    return {static_cast<std::uint32_t>(&node - nodes.begin())};
  }

  /// The span may point into `node`.
  std::span<const ValueId> operands_of(const Node& node) const {
    return {node.operand_count <= Node::most_operands_within
                ? node.operands
                : operand_lists.begin() + node.operands[2].index,
            node.operand_count};
  }
  ValueId operand(const Node& node, std::size_t index) const { return operands_of(node)[index]; }
  std::span<const Member> members_of(const Type& type) const {
    return std::span(members).subspan(type.first_member, type.count);
  }
  /// All but the scalars, vectors and matrices, which every module has.
  std::span<Type> declared_types() { return std::span(types).subspan(void_type.index + 1); }
  std::span<const Type> declared_types() const {
    return std::span(types).subspan(void_type.index + 1);
  }
  std::uint32_t add_name(std::string_view name);

  /// The variable, parameter or dereferenced pointer that a place or a handle is part of. For a
  /// combined texture and sampler, the texture's.
  ValueId root_of(ValueId id) const {
    while (true) {
      const Node& node = nodes[id];
      if (node.operand_count == 0 || !(has(node.op, Trait::part) || node.has(is_handle))) {
        return id;
      }
      id = node.first();
    }
  }

  /// The type of a composite's part, or no type if it has no such part.
  TypeId part_type(TypeId composite, std::uint64_t index) const;
  /// The element type under any number of arrays.
  TypeId innermost(TypeId type) const;
  bool is_ray_query(TypeId type) const {
    return types[innermost(type)].kind == TypeKind::ray_query;
  }
  bool is_handle_type(TypeId type) const {
    return types[innermost(type)].kind >= TypeKind::texture;
  }

  /// The limits on what the shader may expand to.
  std::uint32_t most_nodes = limits::nir_nodes;
  std::size_t most_output_bytes = limits::output_bytes;

  Store<Type> types;
  List<Member> members;
  /// The first is blank.
  Store<Node> nodes;
  Store<ValueId> operand_lists;
  /// Views into the input, which must outlive the module.
  List<std::string_view> names;
  List<Global> globals;
  /// Unused ones too, in the order of their declarations.
  List<Descriptor> descriptors;
  List<SpecConstant> spec_constants;
  /// Each `spec_expression`, after those that it uses.
  List<ValueId> spec_expressions;
  /// The ids of the specialization constants that were given values instead.
  List<std::uint32_t> fixed_constants;
  /// A constant: whether a fragment's sample mask is output. Without one, it is.
  ValueId sample_mask_condition{};
  List<ConstantSampler> constant_samplers;
  /// The strings of `print`, as printf has them.
  List<std::string> formats;
  /// By rising origin. It is empty unless they were asked for.
  List<SourceLine> lines;
  /// Likewise.
  List<ResultId> result_ids;
  /// Likewise: the instructions whose results may have the precision of a half.
  List<Origin> relaxed;
  List<Failure> warnings;
  /// Callees come before their callers, so the entry point is last. A `call`'s literal indexes it.
  List<Function> functions;
  EntryPoint entry;
  Census census;
};

/// The bits of a `constant`, zero-extended. If it has upper 32 bits, they are its operand.
inline std::uint64_t constant_bits(const Module& module, const Node& node) {
  return std::uint64_t{module[node.first()].literal} << 32 | node.literal;
}
/// The same, sign-extended.
inline std::int64_t constant_as_signed(const Module& module, const Node& node) {
  const std::uint32_t unused = 64 - bits_of(node.type);
  return static_cast<std::int64_t>(constant_bits(module, node) << unused) >> unused;
}

/// `Space::input` or `Space::output`, if the global is either.
inline Space direction_of(const Module& module, const Global& global) {
  return global.is_shared_output ? Space::output : module[global.node].space;
}

/// Whether it is a constant with no bit set.
bool is_zero(const Module& module, const Node& node);

/// Whether it is a storage buffer that is declared read-only, and that nothing writes.
bool is_const_buffer(const Module& module, const Node& variable);

/// Whether it is a storage buffer of which other workgroups watch any part.
bool is_coherent_buffer(const Module& module, const Node& variable);

}  // namespace smelt::nir
