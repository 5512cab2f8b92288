// Which shape the native engine gives each layer. It decides the layout, so it comes before the world is made.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "dsl/ir/program.hpp"
#include "runtime/codegen/circuit/circuit.hpp"
#include "runtime/state/layout.hpp"

namespace gridrule {

namespace tally {
struct Turn;
}

enum class Shape : std::uint8_t { idle, turns, scalar, lanes, planes };

struct LayerPlan {
  Shape shape = Shape::idle;
  std::vector<std::string> obstacles;  // To the faster shapes, in words for the world's author.
  std::shared_ptr<const circuit::Circuit> circuit;
  std::shared_ptr<const tally::Turn> tallied;  // If it counts over a wide neighbourhood, what is compiled in its place.
};

struct FunctionCode;

struct Plan {
  std::vector<LayerPlan> layers;
  Layout layout;
  std::shared_ptr<std::vector<FunctionCode>> code;  // If it is shared with other runs.

  [[nodiscard]] std::vector<ir::LayerId> packed_layers() const;
};

// Not so in a build without a back end, or where the system forbids machine code that is made at run time.
bool has_native_engine();

// Without `native`, every sync layer is scalar and nothing is packed.
Plan make_plan(const ir::Program& program, bool native);

}  // namespace gridrule
