// The comment in which the HLSL compiler names its constants: a D3DXSHADER_CONSTANTTABLE.
#include <algorithm>
#include <span>

#include "tools/input/d3d9/program.hpp"
#include "tools/input/little_endian.hpp"

namespace smelt::input::d3d9 {
namespace {

// By D3DXREGISTER_SET, D3DXPARAMETER_CLASS and D3DXPARAMETER_TYPE.
constexpr std::string_view register_sets[] = {"b", "i", "c", "s"};
constexpr std::string_view classes[] = {"scalar",         "vector", "matrix_rows",
                                        "matrix_columns", "object", "struct"};
constexpr std::string_view types[] = {"void",      "bool",        "int",        "float",
                                      "string",    "texture",     "texture1D",  "texture2D",
                                      "texture3D", "textureCUBE", "sampler",    "sampler1D",
                                      "sampler2D", "sampler3D",   "samplerCUBE"};

// Offsets can form a cycle, or use one part of the table many times.
constexpr unsigned most_entries = 16384;
constexpr unsigned most_struct_depth = 16;
constexpr std::size_t longest_name = 1024;
/// The float constants of software vertex processing.
constexpr std::uint32_t most_registers = 8192;

class TableReader {
 public:
  explicit TableReader(std::string_view table) : table_(table) {}

  std::vector<NamedConstant> read() {
    std::vector<NamedConstant> constants;
    for (std::size_t i = 0; i < word(12); ++i) {
      const std::size_t at = word(16) + 20 * i;
      NamedConstant constant{.name = name_at(word(at)),
                             .register_set = pick(register_sets, low(at + 4)),
                             .first_register = high(at + 4),
                             .register_count = low(at + 8)};
      require(constant.first_register + constant.register_count <= most_registers);
      read_type(word(at + 12), 0, constant);
      constants.push_back(std::move(constant));
    }
    return constants;
  }

 private:
  static void require(bool condition) {
    if (!condition) fail("its constant table is damaged");
  }

  static std::string_view pick(std::span<const std::string_view> words, std::uint32_t index) {
    require(index < words.size());
    return words[index];
  }

  [[nodiscard]] std::uint32_t word(std::size_t at) const {
    require(at + 4 <= table_.size());
    return word_at(table_, at);
  }
  [[nodiscard]] std::uint32_t low(std::size_t at) const { return word(at) & 0xffff; }
  [[nodiscard]] std::uint32_t high(std::size_t at) const { return word(at) >> 16; }

  [[nodiscard]] std::string name_at(std::size_t at) const {
    const std::string_view rest = table_.substr(std::min(at, table_.size()), longest_name);
    require(rest.find('\0') != std::string_view::npos);
    return std::string(rest.substr(0, rest.find('\0')));
  }

  /// Returns how many registers the type takes. The compiler may have given the constant fewer,
  /// since it drops unused ones from the end.
  std::uint32_t read_type(std::size_t at, unsigned depth, NamedConstant& constant) {
    require(++entries_ <= most_entries && depth <= most_struct_depth);
    constant.type_class = pick(classes, low(at));
    constant.type = pick(types, high(at));
    constant.rows = low(at + 4);
    constant.columns = high(at + 4);
    constant.elements = low(at + 8);
    const std::uint64_t each = constant.type_class == "struct" ? read_members(at, depth, constant)
                               : constant.register_set == "b"  ? constant.rows * constant.columns
                               : constant.type_class == "matrix_columns" ? constant.columns
                                                                         : constant.rows;
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(each * std::max(constant.elements, 1U), most_registers));
  }

  std::uint32_t read_members(std::size_t type, unsigned depth, NamedConstant& parent) {
    std::uint32_t used = 0;
    for (std::size_t i = 0; i < high(type + 8); ++i) {
      const std::size_t at = word(type + 12) + 8 * i;
      NamedConstant member{.name = name_at(word(at)),
                           .register_set = parent.register_set,
                           .first_register = parent.first_register + used,
                           .register_count = std::max(parent.register_count, used) - used};
      const std::uint32_t size = read_type(word(at + 4), depth + 1, member);
      member.register_count = std::min(member.register_count, size);
      used += size;
      if (member.register_count != 0) parent.members.push_back(std::move(member));
    }
    return used;
  }

  std::string_view table_;
  unsigned entries_ = 0;
};

}  // namespace

std::vector<NamedConstant> read_constant_table(std::string_view table) {
  return TableReader(table).read();
}

}  // namespace smelt::input::d3d9
