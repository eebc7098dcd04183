#include "tools/check/verify/variation.hpp"

#include <algorithm>
#include <bit>

namespace smelt::verify {
namespace {

using spv::Op;

/// A long table of constants would otherwise take all the changes.
constexpr std::size_t max_columns_in_block = 48;

bool reads_bits_as_reals(const inspect::Module& module) {
  return std::ranges::any_of(module.instructions(), [&](const inspect::Instruction& each) {
    if (each.op != Op::OpBitcast) return false;
    const inspect::Instruction& type = module[each.type];
    return (type.op == Op::OpTypeVector ? module[type[0]] : type).op == Op::OpTypeFloat;
  });
}

}  // namespace

Variation::Variation(const inspect::Module& module, const Trial& shape, support::Random& random)
    : interesting_(module), random_(random), has_reals_in_integers_(reads_bits_as_reals(module)) {
  for (const Block& block : shape.blocks) {
    std::vector<Column> columns;
    for (const Field& field : block.fields) {
      if (!field.is_padding) columns.push_back({&block, field, 1});
    }
    // An array of single numbers holds records of many kinds, and so gets more changes.
    for (int copy = 0; copy < (block.element.size() == 1 ? 6 : 1); ++copy) {
      for (const Field& field : block.element) {
        if (!field.is_padding) columns.push_back({&block, field, block.length});
      }
    }
    random.shuffle(columns);
    std::copy_n(columns.begin(), std::min(columns.size(), max_columns_in_block),
                std::back_inserter(columns_));
  }
}

std::uint32_t Variation::choose_count() {
  const auto sizes = static_cast<std::uint32_t>(std::bit_width(columns_.size() / 4));
  return 1U << random_.below(std::clamp(sizes, 1U, 5U));
}

void Variation::apply(exec::Job& job, const exec::Job& other) {
  exec::Memory& memory = job.memory;
  const std::size_t choice = random_.below(columns_.size() + memory.images.size() + 1);
  if (choice < columns_.size()) {
    const Column& column = columns_[choice];
    const std::size_t buffer = column.block->buffer;
    if (random_.percent(column.length > 1 ? 20 : 4)) {
      memory.buffers[buffer] = other.memory.buffers[buffer];
    } else {
      change_column(column, memory.buffers[buffer]);
    }
  } else if (const std::size_t image = choice - columns_.size(); image < memory.images.size()) {
    change_image(memory.images[image]);
  } else {
    job.work = other.work;
  }
}

void Variation::change_column(const Column& column, exec::Bytes& bytes) {
  const Source source = choose_source(column.field.scalar);
  const std::uint32_t percent =
      column.length == 1 ? 100 : random_.pick<std::uint32_t>({100, 100, 100, 50, 50, 10});
  std::uint32_t first = 0;
  std::uint32_t step = 1;
  std::uint32_t end = column.length;
  if (column.length > 1 && column.block->element.size() == 1) {
    if (random_.percent(30)) step = random_.between(2, 8);
    first = random_.below(step);
    // Small offsets lead to the first elements.
    if (random_.percent(25)) end = std::min(end, 1U << random_.below(11));
  }
  for (std::uint32_t i = first; i < end; i += step) {
    if (percent != 100 && !random_.percent(percent)) continue;
    const Field field = column.block->in_element(column.field, i);
    field.write(bytes, source(field.read(bytes)));
  }
}

void Variation::change_image(exec::Image& image) {
  if (image.is_depth || image.samples > 1) return;
  const Source source = choose_source({image.number});
  const std::uint32_t step = random_.percent(50) ? image.channels : 1;
  for (std::size_t i = random_.below(step); i < image.words.size(); i += step) {
    image.words[i] = static_cast<std::uint32_t>(source(image.words[i]));
  }
}

Variation::Source Variation::choose_source(Scalar scalar) {
  if (scalar.number == exec::Number::real) return choose_reals(scalar);
  if (has_reals_in_integers_ && scalar.bytes == 4 && random_.percent(15)) {
    return choose_reals({exec::Number::real});
  }
  return choose_integers();
}

Variation::Source Variation::choose_reals(Scalar scalar) {
  if (random_.percent(10)) {
    return [bits = scalar.encode(random_.pick(interesting_.reals))](auto) { return bits; };
  }
  const auto size = random_.pick<double>({0.01, 0.1, 1, 1, 1, 1, 4, 30, 200});
  const auto [low, high] = random_.pick<std::pair<double, double>>(
      {{0, 1}, {0, 1}, {-1, 1}, {-1, 1}, {-1, 0}, {0.8, 1}});
  return [this, scalar, from = low * size, to = high * size](auto) {
    return scalar.encode(random_.real(from, to));
  };
}

Variation::Source Variation::choose_integers() {
  const std::uint32_t bound = 2U << random_.below(random_.percent(60) ? 5 : 14);
  switch (random_.below(11)) {
    case 0:
    case 1: return [constant = choose_constant()](auto) { return constant; };
    case 2: return [this](auto) { return random_.pick(interesting_.integers); };
    case 3: return [this](auto) { return random_.word(); };
    // An offset far from the others, or offsets that give each thread a place of its own.
    case 4:
      return [next = random_.below(64) << random_.below(9),
              step = 1U << random_.below(5)](auto) mutable { return next += step; };
    // Two or four small numbers in one word.
    case 5:
      return
          [this, mask = random_.percent(50) ? (bound - 1) * 0x10001 : (bound - 1) % 16 * 0x1010101](
              auto) { return random_.word() & mask; };
    // Each thread's own texel, with a coordinate in each half.
    case 8:
      return [i = 0U](auto) mutable {
        ++i;
        return i % 8 << 16 | i / 8 % 8;
      };
    // A bit field, with one value or with any.
    case 6:
    case 7:
      return [this, mask = choose_mask(), bits = random_.word() & random_.word(),
              is_fixed = random_.percent(50)](std::uint64_t old) {
        return (old & ~mask) | ((is_fixed ? bits : random_.word()) & mask);
      };
    default: return [this, bound](auto) { return random_.below(bound); };
  }
}

std::uint32_t Variation::choose_constant() {
  switch (random_.below(4)) {
    case 0: return random_.below(3);
    case 1: return 1U << random_.below(12);
    case 2: return random_.pick(interesting_.integers) + random_.below(3) - 1;
    default: return random_.pick(interesting_.integers);
  }
}

std::uint32_t Variation::choose_mask() {
  if (interesting_.masks.empty()) return 1U << random_.below(32);
  // The shader may shift a word before it masks it.
  return random_.pick(interesting_.masks) << (random_.percent(25) ? random_.below(32) : 0);
}

}  // namespace smelt::verify
