// What a sweep's runs cost in steps alone: loading, compiling, starting and recording are left out of the time.
// usage: stepping WORLD STEPS RUNS    (check = the last run's last population)
#include <fmt/format.h>

#include <chrono>

#include "runtime/execute/plan/code_store.hpp"
#include "runtime/simulation/simulation.hpp"
#include "runtime/sweep/experiment.hpp"

int main(int /*argc*/, char** argv) {
  using namespace gridrule;
  const ProgramPtr program = compile(read_world(argv[1]));
  const int steps = std::stoi(argv[2]);
  SimulationOptions options;
  options.engine.choice = EngineChoice::native;
  options.engine.code_store = std::make_shared<CodeStore>();
  Simulation(program, options).advance(steps);

  std::chrono::duration<double> stepping{};
  Count population = 0;
  for (int run = 0, runs = std::stoi(argv[3]); run < runs; ++run) {
    options.seed = sweep::seed_of_run(1, run);
    Simulation simulation(program, options);
    const auto start = std::chrono::steady_clock::now();
    simulation.advance(steps);
    stepping += std::chrono::steady_clock::now() - start;
    if (run == runs - 1) population = simulation.populations().back().second;
  }
  fmt::print("{{\"seconds\": {}, \"check\": {}}}\n", stepping.count(), population);
}
