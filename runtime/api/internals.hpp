// What lies beneath the public API, for gridrule's own front ends, which also draw, trace and record a run.
#pragma once

#include <memory>

#include "runtime/api/include/gridrule/gridrule.hpp"
#include "runtime/simulation/simulation.hpp"

namespace gridrule {

struct Model::Parts {
  document::Document document;
  ProgramPtr program;
  std::shared_ptr<CodeStore> code;
};

struct Run::Parts {
  Model model;
  SimulationOptions options;
  std::unique_ptr<Simulation> simulation;
};

struct Internals {
  // It shares machine code with whatever else has that store.
  static Model model_of(document::Document document, std::shared_ptr<CodeStore> code = nullptr);
  static Run run_of(const Model& model, SimulationOptions options);

  static const document::Document& document(const Model& model) { return model.parts_->document; }
  static const ProgramPtr& program(const Model& model) { return model.parts_->program; }
  static Simulation& simulation(const Run& run) { return *run.parts_->simulation; }
};

// These two throw InputError.
EngineChoice engine_named(const Span& name);
std::size_t place_of_name(const std::vector<std::string>& names, const std::string& name, const char* what);

Value public_value(const ir::Datum& datum);

}  // namespace gridrule
