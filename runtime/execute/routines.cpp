#include "runtime/execute/routines.hpp"

#include <algorithm>
#include <type_traits>

#include "dsl/passes/passes.hpp"
#include "runtime/execute/code_store.hpp"
#include "runtime/execute/deadline.hpp"
#include "runtime/execute/tally/tally.hpp"

namespace gridrule {
namespace {

// Rough costs. Being wrong by a factor of two loses only a few milliseconds either way.
constexpr double seconds_to_interpret_an_instruction = 2e-9;
constexpr double instructions_for_a_call = 5;
constexpr double seconds_to_start_compiling = 5e-3;
constexpr double seconds_to_compile_a_function = 3e-3;
constexpr double seconds_to_compile_an_instruction = 35e-6;

}  // namespace

Routines::Routines(const ir::Program& program, const Layout& layout, const Plan& plan, EngineChoice choice,
                   Vectors vectors, std::shared_ptr<CodeStore> store, std::uint64_t max_memory)
    : program_(program),
      layout_(layout),
      choice_(choice),
      vectors_(vectors),
      store_(store ? std::move(store) : std::make_shared<CodeStore>()),
      max_memory_(max_memory),
      code_(plan.code ? plan.code : std::make_shared<std::vector<FunctionCode>>(program.functions.size())),
      entries_(program.functions.size()) {}

const reference::Interpreter* Routines::interpreter(ir::FunctionId function) {
  auto& made = entries_[function].interpreter;
  if (!made) made = std::make_unique<reference::Interpreter>(program_, program_.functions[function]);
  return made.get();
}

bool Routines::compiling_pays(ir::FunctionId function, SharedCode& shared, double calls, double repeats) const {
  if (choice_ == EngineChoice::native) return true;
  const double now = calls * (instructions_for_a_call + footprint(function).cost) * seconds_to_interpret_an_instruction;
  // Threads may lose each other's terms, which only delays the choice.
  const double so_far = shared.seconds_interpreting.load(std::memory_order_relaxed) + now;
  shared.seconds_interpreting.store(so_far, std::memory_order_relaxed);
  return std::max(so_far, now * repeats * store_->runs_of_each_program()) >
         (backend_ ? 0 : seconds_to_start_compiling) + seconds_to_compile_a_function +
             static_cast<double>(footprint(function).size) * seconds_to_compile_an_instruction;
}

template <class Code, class MakeKernel>
void Routines::compile(Routine<Code>& routine, ir::FunctionId function, double calls, double repeats,
                       const MakeKernel& make) {
  if (choice_ == EngineChoice::reference) return;
  FunctionCode::Entry& own = std::is_same_v<Code, TurnCode> ? (*code_)[function].turn : (*code_)[function].rows;
  std::call_once(own.made, [&] {
    own.kernel = make();
    own.shared = store_->code_for(own.kernel, vectors_, max_memory_);
  });
  SharedCode& shared = *own.shared;
  if (shared.code == nullptr) {
    if (!compiling_pays(function, shared, calls, repeats)) return;
    const Clock::time_point start = Clock::now();
    const std::scoped_lock lock(shared.compiling);
    if (shared.code == nullptr) {
      if (!backend_) backend_ = make_backend(vectors_);
      shared.owner = backend_;
      shared.code = backend_->compile(own.kernel);
      seconds_compiling_ += seconds_since(start);
    }
  }
  routine = {reinterpret_cast<Code>(shared.code.load()), own.kernel.parameters.data(), true};
  compiled_any_ = true;
}

const Routine<TurnCode>& Routines::turn(ir::FunctionId function, double calls, double repeats) {
  Entry& entry = entries_[function];
  // Only the interpreter reads an open plane cell by cell.
  if (!entry.turn.compiled && !program_.grid.open) {
    compile(entry.turn, function, calls, repeats, [&] { return turn_kernel(function); });
  }
  if (entry.turn.code == nullptr) entry.turn = {reference::Interpreter::turn, interpreter(function)};
  return entry.turn;
}

Kernel Routines::turn_kernel(ir::FunctionId function) const {
  ir::Function source = program_.functions[function];
  for (ir::LayerId id = 0; id < std::ssize(program_.layers); ++id) {
    const ir::Layer& layer = program_.layers[id];
    if (layer.crowd && layer.turn && layer.turn->function == function) ir::store_moves(source, program_, id);
  }
  return make_kernel(Kernel::Form::turn, program_, layout_, std::move(source));
}

Kernel Routines::rows_kernel(ir::FunctionId function, const LayerPlan& plan) const {
  using Form = Kernel::Form;
  const ir::Function& source = program_.functions[function];
  if (plan.circuit)
    return make_kernel(program_.grid.open ? Form::tile_rows : Form::plane_rows, program_, layout_, source,
                       plan.circuit);
  const Form form = plan.shape == Shape::lanes ? Form::lane_rows : Form::scalar_rows;
  if (!plan.tallied) return make_kernel(form, program_, layout_, source);
  return make_kernel(form, plan.tallied->columns, tally::with_tallies(layout_, *plan.tallied), plan.tallied->function);
}

const Routine<RowsCode>& Routines::rows(ir::FunctionId function, const LayerPlan& plan, double repeats) {
  Entry& entry = entries_[function];
  if (entry.rows.compiled) return entry.rows;
  compile(entry.rows, function, static_cast<double>(program_.grid.cells()), repeats,
          [&] { return rows_kernel(function, plan); });
  if (entry.rows.compiled && plan.tallied) {
    entry.rows_context = std::make_shared<const tally::Rows>(
        tally::Rows{plan.tallied, tally::with_tallies(layout_, *plan.tallied), entry.rows.code, entry.rows.context});
    entry.rows = {tally::Rows::run, entry.rows_context.get(), true};
  }
  if (entry.rows.code == nullptr) entry.rows = interpreted_rows(function);
  return entry.rows;
}

Routine<RowsCode> Routines::interpreted_rows(ir::FunctionId function) {
  return {reference::Interpreter::rows, interpreter(function)};
}

}  // namespace gridrule
