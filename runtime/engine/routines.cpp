#include "runtime/engine/routines.hpp"

#include <algorithm>
#include <chrono>

namespace gridrule {
namespace {

// Rough costs. Being wrong by a factor of two loses only a few milliseconds either way.
constexpr double seconds_to_interpret_an_instruction = 2e-9;
constexpr double seconds_to_compile_a_function = 6e-3;
constexpr double seconds_to_compile_an_instruction = 40e-6;

}  // namespace

Routines::Routines(const ir::Program& program, const Layout& layout, EngineChoice choice, native::Vectors vectors)
    : program_(program), layout_(layout), choice_(choice), vectors_(vectors) {
  for (const ir::Function& function : program.functions) entries_.push_back({.usage = ir::usage_of(function)});
}

const reference::Interpreter* Routines::interpreter(ir::FunctionId function) {
  auto& made = entries_[function].interpreter;
  if (!made) made = std::make_unique<reference::Interpreter>(program_, program_.functions[function]);
  return made.get();
}

bool Routines::compiling_pays(Entry& entry, double calls, double repeats) {
  if (choice_ != EngineChoice::automatic) return choice_ == EngineChoice::native;
  const double now = calls * entry.usage.cost * seconds_to_interpret_an_instruction;
  entry.seconds_interpreting += now;
  return std::max(entry.seconds_interpreting, now * repeats) >
         seconds_to_compile_a_function + static_cast<double>(entry.usage.size) * seconds_to_compile_an_instruction;
}

template <class Code, class Compile>
void Routines::compile([[maybe_unused]] Routine<Code>& routine, [[maybe_unused]] ir::FunctionId function,
                       [[maybe_unused]] const Compile& make) {
  if constexpr (GRIDRULE_NATIVE) {
    const auto start = std::chrono::steady_clock::now();
    if (!compiler_) compiler_ = std::make_shared<native::Compiler>(program_, layout_, vectors_);
    const ir::Function& source = program_.functions[function];
    routine = {.code = make(*compiler_, source), .context = source.registers.data(), .compiled = true};
    seconds_compiling_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
}

const Routine<TurnCode>& Routines::turn(ir::FunctionId function, double calls, double repeats) {
  Entry& entry = entries_[function];
  if (!entry.turn.compiled && compiling_pays(entry, calls, repeats)) {
    compile(entry.turn, function, [](auto& compiler, const ir::Function& source) { return compiler.turn(source); });
  }
  if (entry.turn.code == nullptr) entry.turn = {reference::Interpreter::turn, interpreter(function)};
  return entry.turn;
}

const Routine<RowsCode>& Routines::rows(ir::FunctionId function, const LayerPlan& plan, double repeats) {
  Entry& entry = entries_[function];
  if (!entry.rows.compiled && compiling_pays(entry, static_cast<double>(program_.grid.cells()), repeats)) {
    compile(entry.rows, function, [&](auto& compiler, const ir::Function& source) {
      if (plan.shape == Shape::planes) return compiler.plane_rows(*plan.circuit);
      return plan.shape == Shape::lanes ? compiler.lane_rows(source) : compiler.scalar_rows(source);
    });
  }
  if (entry.rows.code == nullptr) entry.rows = interpreted_rows(function);
  return entry.rows;
}

Routine<RowsCode> Routines::interpreted_rows(ir::FunctionId function) {
  return {reference::Interpreter::rows, interpreter(function)};
}

}  // namespace gridrule
