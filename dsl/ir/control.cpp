// The builder's branches, loops and scopes.
#include <algorithm>
#include <iterator>

#include "dsl/ir/builder.hpp"
#include "dsl/ir/inference.hpp"

namespace gridrule::ir {
namespace {

// Running a few needless instructions costs less than a branch that the processor cannot predict.
constexpr std::size_t most_speculated = 12;

bool is_cheap_and_harmless(const Block& block) {
  return block.size() <= most_speculated && std::ranges::all_of(block, [](const Instruction& instruction) {
           const Op op = instruction.op;
           return (is_pure(op) && !is_costly(op)) || op == Op::lookup || op == Op::load || op == Op::get;
         });
}

std::vector<Block> blocks_of(Block first) {
  std::vector<Block> blocks;
  blocks.push_back(std::move(first));
  return blocks;
}

}  // namespace

bool Builder::is_open(int arm) const {
  while (arm_owner_[arm] != arm) arm = arm_owner_[arm];
  return std::ranges::any_of(open_, [arm](const Arm& open) { return open.id == arm; });
}

Builder::Arm Builder::arm(const Body& body) {
  Arm made{.id = static_cast<int>(arm_owner_.size())};
  arm_owner_.push_back(made.id);
  extend(made, body);
  return made;
}

void Builder::extend(Arm& arm, const Body& body) {
  const auto close = [&] {
    arm = std::move(open_.back());
    open_.pop_back();
  };
  open_.push_back(std::move(arm));
  try {
    body();
  } catch (...) {
    close();  // The checker goes on after a mistake, to find the others.
    throw;
  }
  close();
}

void Builder::place(Arm arm) {
  if (ended()) return;
  Arm& current = open_.back();
  arm_owner_[arm.id] = current.id;
  if (current.block.empty()) {
    current.block = std::move(arm.block);
  } else {
    std::ranges::move(arm.block, std::back_inserter(current.block));
  }
  current.ended = arm.ended;
}

std::vector<Reg> Builder::branch(Reg flag, Arm yes, Arm no, const std::vector<std::pair<Reg, Reg>>& results) {
  const auto append_branch = [&](Block first, Block second) {
    std::vector<Block> blocks = blocks_of(std::move(first));
    blocks.push_back(std::move(second));
    append({.op = Op::branch, .operands = {flag}, .blocks = std::move(blocks)});
  };
  std::vector<Reg> merged;
  const auto go_on_with = [&](Arm& survivor, bool first) {
    place(std::move(survivor));
    for (const auto& [if_yes, if_no] : results) merged.push_back(first ? if_yes : if_no);
  };

  if (const auto decided = known(flag)) {
    go_on_with(*decided != 0 ? yes : no, *decided != 0);
  } else if (yes.ended) {
    append_branch(std::move(yes.block), {});
    go_on_with(no, false);
  } else if (no.ended) {
    append_branch({}, std::move(no.block));
    go_on_with(yes, true);
  } else if (is_cheap_and_harmless(yes.block) && is_cheap_and_harmless(no.block)) {
    place(std::move(yes));
    place(std::move(no));
    for (const auto& [if_yes, if_no] : results) merged.push_back(select(flag, if_yes, if_no));
  } else {
    std::vector<std::optional<Var>> carriers;
    for (const auto& result : results) {
      carriers.emplace_back();
      if (known(result.first) && known(result.second)) continue;
      const Var carrier = variable(describe_result(Op::select, {}, function_[result.first], function_[result.second]));
      extend(yes, [&] { set(carrier, result.first); });
      extend(no, [&] { set(carrier, result.second); });
      carriers.back() = carrier;
    }
    append_branch(std::move(yes.block), std::move(no.block));
    for (std::size_t i = 0; i < results.size(); ++i) {
      merged.push_back(carriers[i] ? get(*carriers[i]) : select(flag, results[i].first, results[i].second));
    }
  }
  return merged;
}

void Builder::when(Reg flag, const Body& body) {
  if (is(flag, 0)) return;
  if (is(flag, 1)) {
    body();
    return;
  }
  Arm yes = arm(body);
  branch(flag, std::move(yes), arm([] {}));
}

void Builder::match(Reg species, const std::vector<Range>& arms, const std::function<void(Range)>& body) {
  if (range(species).within(arms.front())) return body(arms.front());
  Instruction instruction{.op = Op::match, .operands = {species}};
  for (const Range own : arms) {
    instruction.operands.insert(instruction.operands.end(), {whole(own.lo), whole(own.hi)});
    instruction.blocks.push_back(arm([&] { body(own); }).block);
  }
  append(std::move(instruction));
}

void Builder::repeat(Reg count, const std::function<void(Reg index)>& body) {
  const Reg index = add_register({.range = {0, std::max<Word>(range(count).hi - 1, 0)}});
  ++world_changes_;  // The loop's own changes come before its next round's loads.
  const int outer_loop = std::exchange(innermost_loop_, ++loops_begun_);
  Arm round = arm([&] { body(index); });
  innermost_loop_ = outer_loop;
  append({.op = Op::repeat, .result = index, .operands = {count}, .blocks = blocks_of(std::move(round.block))});
}

void Builder::scope(const std::function<void(Label end)>& body) {
  const std::size_t label = label_used_.size();
  label_used_.push_back(false);
  Arm inside = arm([&] { body(static_cast<Label>(label)); });
  if (label_used_[label]) {
    append({.op = Op::scope, .immediate = static_cast<Word>(label), .blocks = blocks_of(std::move(inside.block))});
  } else {
    place(std::move(inside));
  }
}

void Builder::leave(Label label) {
  label_used_[static_cast<std::size_t>(label)] = true;
  append({.op = Op::leave, .immediate = static_cast<Word>(label)});
  open_.back().ended = true;
}

}  // namespace gridrule::ir
