#include "dsl/ir/work.hpp"

#include <algorithm>

namespace gridrule::ir {
namespace {

double work_of_service(Service service) {
  // These may go through a whole list, text or layer.
  const bool unbounded = service == Service::data || service == Service::list_sort || service == Service::list_clear ||
                         service == Service::emit_datum || service == Service::population ||
                         service == Service::random_member;
  return unbounded ? 1e6 : 20;
}

}  // namespace

double most_work(const Function& function, const Block& block) {
  constexpr double endless = 1e30;
  double work = 0;
  for (const Instruction& instruction : block) {
    double inner = instruction.op == Op::call ? work_of_service(static_cast<Service>(instruction.immediate)) : 0;
    for (const Block& part : instruction.blocks) inner = std::max(inner, most_work(function, part));
    if (instruction.op == Op::repeat)
      inner = (1 + inner) * static_cast<double>(std::max<Word>(function[instruction.operands[0]].range.hi, 0));
    work += 1 + inner;
  }
  return std::min(work, endless);
}

}  // namespace gridrule::ir
