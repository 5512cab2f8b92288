// What a function is sure to do, whatever the step, the globals, the position and chance.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "dsl/ir/program.hpp"

namespace gridrule::ir {

struct AbstractResult {
  // For each column that it may store to, the value if that is certain.
  std::map<ColumnId, std::optional<Word>> stored;
  std::optional<Word> failure;  // One that may happen.
};

// `cells` gives what every cell of a grid's column holds, if that is known.
AbstractResult interpret_abstractly(Program& program, const Function& function,
                                    const std::function<std::optional<Word>(ColumnId)>& cells);

}  // namespace gridrule::ir
