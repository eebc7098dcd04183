#include "spirv/function_graph.hpp"

namespace smelt::spirv {
namespace {

class GraphReader {
 public:
  GraphReader(Reader& reader, const FunctionSite& function)
      : reader_(reader), index_(reader.index), first_block_(function.first_block) {
    result_.sites = std::span(index_.blocks)
                        .subspan(function.first_block, function.end_block - function.first_block);
  }

  FunctionGraph run() && {
    if (result_.sites.empty()) {
      reader_.unsupported("this function has no body; link the module with spirv-link first");
    }
    result_.graph.blocks.reserve(result_.sites.size());
    result_.graph.targets.reserve(2 * result_.sites.size() - 2);
    for (std::uint32_t i = 0; i < result_.sites.size(); ++i) {
      const Instruction label = index_.at(result_.sites[i].label);
      reader_.begin(label);
      reader_.define(label[1], Lowered(Meaning::block, first_block_ + i));
    }
    for (const BlockSite& site : result_.sites) {
      add_block(site);
    }
    // Backwards, so that each list of copies comes out in the order of the phis.
    for (std::uint32_t i = result_.graph.blocks.size(); i-- > 0;) {
      if (result_.sites[i].has_phi) {
        add_copies({i});
      }
    }
    return std::move(result_);
  }

 private:
  cfg::BlockId block(SpvId label) const {
    const Lowered known = index_.lowered(label);
    if (known.meaning() != Meaning::block || known.index() - first_block_ >= result_.sites.size()) {
      refuse_label(label);
    }
    return {known.index() - first_block_};
  }

  [[noreturn]] void refuse_label(SpvId label) const {
    reader_.invalid("%", label, " is not a block of this function");
  }

  bool is_empty(const BlockSite& site) const {
    Origin origin = index_.at(site.label).next();
    while (origin < site.terminator && is_ignored(index_, index_.at(origin))) {
      origin = index_.at(origin).next();
    }
    return origin == site.terminator;
  }

  void add_block(const BlockSite& site) {
    if (site.terminator == no_origin) {
      fail(Cause::invalid, site.label, "this block does not end in a branch or a return");
    }
    List<cfg::BlockId>& targets = result_.graph.targets;
    cfg::Block added{.name = index_.at(site.label)[1],
                     .origin = site.terminator,
                     .is_empty = is_empty(site),
                     .may_have_phis = site.has_phi,
                     .first_edge = static_cast<std::uint32_t>(targets.size())};
    const Instruction in = index_.at(site.terminator);
    reader_.begin(in);
    if (in.op() == spv::Op::OpBranch) {
      added.terminator = cfg::Terminator::jump;
      targets.push_back(block(in[1]));
    } else if (in.op() == spv::Op::OpBranchConditional) {
      added.terminator = cfg::Terminator::conditional;
      targets.push_back(block(in[2]));
      targets.push_back(block(in[3]));
    } else if (in.op() == spv::Op::OpSwitch) {
      added.terminator = cfg::Terminator::multiway;
      add_switch_targets(in);
    }
    added.edge_count = static_cast<std::uint32_t>(targets.size()) - added.first_edge;
    if (site.merge != no_origin) {
      const Instruction merge = index_.at(site.merge);
      added.merge = block(merge[1]);
      added.continue_target = merge.op() == spv::Op::OpLoopMerge ? block(merge[2]) : cfg::BlockId{};
    }
    result_.graph.blocks.add(added);
  }

  void add_switch_targets(const Instruction& in) {
    result_.graph.targets.push_back(block(in[2]));
    const bool is_wide =
        index_.has_64_bit_integers && reader_.declared_type_of(in[1]).word_or(2, 0) == 64;
    const std::uint32_t width = is_wide ? 2 : 1;
    for (std::uint32_t i = 3; i < in.size(); i += width + 1) {
      result_.graph.targets.push_back(block(in[i + width]));
    }
  }

  void add_copies(cfg::BlockId target) {
    if (result_.first_copy.size() == 0) {
      result_.first_copy = Store<std::uint32_t, cfg::Block>(result_.sites.size(), no_index);
      result_.copies.reserve(2 * result_.sites.size());
      phis_.reserve(cfg::usual_depth);
    }
    const BlockSite& site = result_.sites[target.index];
    phis_.clear();
    for (Origin origin = index_.at(site.label).next(); origin < site.terminator;) {
      const Instruction in = index_.at(origin);
      if (in.op() == spv::Op::OpPhi) {
        phis_.push_back(origin);
      }
      origin = in.next();
    }
    for (; !phis_.empty(); phis_.pop_back()) {
      const Instruction phi = index_.at(phis_.back());
      reader_.begin(phi);
      for (std::uint32_t i = 3; i < phi.size(); i += 2) {
        const cfg::BlockId source = block(phi[i + 1]);
        const auto added = static_cast<std::uint32_t>(result_.copies.size());
        result_.copies.push_back(
            {phi.origin(), phi[i], target, std::exchange(result_.first_copy[source], added)});
        result_.graph.blocks[source].is_empty = false;
      }
    }
  }

  Reader& reader_;
  const Index& index_;
  std::uint32_t first_block_;
  FunctionGraph result_;
  List<Origin> phis_;
};

}  // namespace

FunctionGraph read_graph(Reader& reader, const FunctionSite& function) {
  return GraphReader(reader, function).run();
}

}  // namespace smelt::spirv
