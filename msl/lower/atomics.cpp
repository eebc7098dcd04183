// Of the atomics on floats, Metal has only addition in a buffer, and a texture's atomics take the
// sign of its texels. The rest move bits as integers, or retry a compare-exchange until it holds.
#include "msl/lower/lower.hpp"
#include "nir/rewriter.hpp"
#include "nir/texture.hpp"

namespace smelt::msl {

using namespace nir;

namespace {

class AtomicLowering {
 public:
  AtomicLowering(Rewriter& rewriter, ValueId id) : builder_(rewriter), node_(rewriter.module[id]) {
    const Module& module = rewriter.module;
    if (node_.op == Op::atomic) {
      atomic_ = Atomic(node_.literal);
      value_ = node_.operand_count > 1 ? node_.second() : ValueId{};
      expected_ = node_.operand_count > 2 ? module.operand(node_, 2) : ValueId{};
    } else {
      texel_ = TextureOperands(module, node_);
      atomic_ = Atomic(texel_.variant);
      value_ = texel_[TextureOperand::texel];
      bits_ = module[module[node_.first()].type].element;
    }
    type_ = value_ ? module[value_].type : node_.type;
  }

  bool is_native() const {
    if (node_.op == Op::atomic_texel) {
      return type_ == bits_;
    }
    return !is(type_, floats) ||
           (atomic_ == Atomic::add && builder_.module[node_.first()].space == Space::storage);
  }

  ValueId lower() {
    const bool computes =
        atomic_ == Atomic::add || atomic_ == Atomic::min || atomic_ == Atomic::max;
    const ValueId old = computes ? retry_until_unchanged() : emit(atomic_, value_, expected_);
    return atomic_ == Atomic::store ? ValueId{} : builder_.bitcast(type_, old);
  }

 private:
  /// The same kind of access to the same word, as an integer.
  ValueId emit(Atomic atomic, ValueId value, ValueId expected) {
    ValueId operands[3] = {node_.first()};
    std::size_t count = 1;
    for (const ValueId operand : {value, expected}) {
      if (operand) {
        operands[count++] = builder_.bitcast(bits_, operand);
      }
    }
    const TypeId result = atomic == Atomic::store ? void_type : bits_;
    texel_[TextureOperand::texel] = operands[1];
    texel_[TextureOperand::expected] = operands[2];
    texel_.variant = std::uint32_t(atomic);
    const ValueId id =
        node_.op == Op::atomic
            ? builder_.emit(Op::atomic, result, std::span(operands, count), std::uint32_t(atomic))
            : emit_texture_op(builder_, Op::atomic_texel, result, texel_);
    builder_.module[id].flags = node_.flags;
    return id;
  }

  ValueId retry_until_unchanged() {
    const bool is_float = is(type_, floats);
    const Op op = atomic_ == Atomic::add   ? Op::add
                  : atomic_ == Atomic::min ? (is_float ? Op::nmin : Op::min)
                                           : (is_float ? Op::nmax : Op::max);
    const ValueId latest = builder_.local(bits_, "latest", is_scratch | is_assigned_first);
    builder_.store(latest, emit(Atomic::load, {}, {}));
    builder_.statement(Op::loop);
    const ValueId old = builder_.load(latest);
    const ValueId wanted = builder_.apply(op, {builder_.bitcast(type_, old), value_});
    builder_.store(latest, emit(Atomic::compare_exchange, wanted, old));
    builder_.statement(Op::if_, {builder_.compare(Op::eq, builder_.load(latest), old)});
    builder_.statement(Op::break_);
    builder_.statement(Op::end_if);
    builder_.statement(Op::end_loop);
    return builder_.load(latest);
  }

  Rewriter& builder_;
  const Node node_;
  TextureOperands texel_;
  Atomic atomic_;
  ValueId value_;
  ValueId expected_;
  /// What the operation computes in, and the integer that Metal holds the word as.
  TypeId type_;
  TypeId bits_ = uint_type;
};

}  // namespace

void lower_atomics(Module& module) {
  if (module.census[Op::atomic] + module.census[Op::atomic_texel] == 0) {
    return;
  }
  Rewriter rewriter(module);
  const auto needs_lowering = [&](const Node& node) {
    return (node.op == Op::atomic || node.op == Op::atomic_texel) &&
           !AtomicLowering(rewriter, module.id_of(node)).is_native();
  };
  rewriter.rewrite_module_where(needs_lowering, [&](ValueId id) {
    if (!rewriter.refold() && needs_lowering(module[id])) {
      rewriter.replace(AtomicLowering(rewriter, id).lower());
    }
  });
}

}  // namespace smelt::msl
