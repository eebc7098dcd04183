#pragma once

#include "cfg/plan.hpp"
#include "nir/module.hpp"

namespace smelt::spirv {

/// Is shown each function's way through the three steps, callees first.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_function(std::uint32_t /*id*/, std::string_view /*name*/) {}
  /// The graph as it is before its repair.
  virtual void on_flaw(const cfg::Graph& /*graph*/, const Failure& /*flaw*/) {}
  virtual void on_constructs(const cfg::Graph& /*graph*/, const cfg::Order& /*order*/,
                             const cfg::Constructs& /*constructs*/) {}
  /// The step made the nodes from `first` on.
  virtual void on_step(const cfg::Step& /*step*/, const nir::Module& /*module*/,
                       nir::ValueId /*first*/) {}
};

}  // namespace smelt::spirv
