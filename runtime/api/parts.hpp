// What the files of this folder share.
#pragma once

#include "runtime/api/options.hpp"

namespace gridrule {

struct Model::Parts {
  document::Document document;
  ProgramPtr program;
  std::shared_ptr<CodeStore> code;
};

// Throws InputError.
std::size_t place_of_name(const std::vector<std::string>& names, const std::string& name, const char* what);
Value public_value(const ir::Datum& datum);

}  // namespace gridrule
