#include <algorithm>

#include "runtime/codegen/circuit/pipeline.hpp"
#include "tests/circuit/rules.hpp"
#include "tests/support/catch.hpp"

namespace gridrule::circuit {
namespace {

using ir::Op;

constexpr ir::Grid torus{67, 45, true, true};
constexpr ir::Grid walled{67, 45, false, false};

Derivation derive_rule(const Rule& rule, ir::Grid grid) {
  const ir::Program program = program_of(rule, grid);
  return derive(program, 0, program.functions[0]);
}

Pipeline pipeline_of(const Rule& rule, ir::Grid grid = torus) {
  const Derivation derived = derive_rule(rule, grid);
  REQUIRE(derived.obstacle.empty());
  return pipeline_of(*derived.circuit);
}

Word gates(const Pipeline& pipeline) {
  return std::ranges::count_if(pipeline.stages, [](const Pipeline::Stage& stage) { return !stage.input; });
}

// The obstacle to a rule that stores the number's lowest bit.
std::string obstacle_to(const std::function<Reg(RuleBuilder&)>& number, ir::Range field = {0, 7}) {
  const auto write = [&](RuleBuilder& b) { b.become(b.add(b.both(number(b), b.whole(1)), b.whole(dead))); };
  const Derivation derived = derive_rule({"", 2, write, field}, torus);
  CHECK(derived.obstacle.empty() == (derived.circuit != nullptr));
  return derived.obstacle;
}

TEST_CASE("Life takes nine gates on three inputs, with walls or without") {
  // As the checker writes it: each species' rules leave the turn.
  const Rule by_species{"", 2, [](RuleBuilder& b) {
                          const ir::Var next = b.variable(b.look(), {dead, alive});
                          b.scope([&](ir::Label end) {
                            const auto rule = [&](Word from, const std::vector<Word>& counts, Word to) {
                              b.when(b.equal(b.look(), from), [&] {
                                b.when(b.among(b.count(alive), counts), [&] {
                                  b.set(next, b.whole(to));
                                  b.leave(end);
                                });
                                b.leave(end);
                              });
                            };
                            rule(dead, {3}, alive);
                            rule(alive, {0, 1, 4, 5, 6, 7, 8}, dead);
                          });
                          b.become(b.get(next));
                        }};
  for (const Pipeline& life :
       {pipeline_of(generations({3}, {2, 3})), pipeline_of(by_species), pipeline_of(by_species, walled)}) {
    CHECK(gates(life) == 9);
    CHECK(life.stages.size() == 12);
    CHECK(life.warm_up == 2);
    CHECK_FALSE(life.fails);
  }
}

TEST_CASE("other rules take few gates too") {
  CHECK(gates(pipeline_of(generations({3, 4}, {3, 4}))) <= 11);
  CHECK(gates(pipeline_of(generations({2}, {}, 3))) <= 12);
  CHECK(gates(pipeline_of(generations({34, 35, 36}, {34, 35}, 2, moore(5)))) <= 100);
  CHECK(gates(pipeline_of(cyclic(16))) <= 80);
  CHECK(gates(pipeline_of(sandpile())) <= 25);
}

TEST_CASE("a failure that no cell can reach is left out") {
  const auto failing_at = [](Word count) {
    return Rule{"", 2, [=](RuleBuilder& b) {
                  const Reg doubled = b.mul(b.count(alive), b.whole(2));
                  b.when(b.equal(doubled, count), [&] { b.fail({}, b.real(0), Reg::x, Reg::y, b.look()); });
                  b.become(b.whole(alive));
                }};
  };
  CHECK(pipeline_of(failing_at(6)).fails);
  CHECK_FALSE(pipeline_of(failing_at(7)).fails);
}

TEST_CASE("an obstacle says what it is") {
  CHECK(obstacle_to([](RuleBuilder& b) { return b.add(Reg::x, b.look()); }) == "it depends on the cell's position");
  CHECK(obstacle_to([](RuleBuilder& b) { return b.mul(Reg::y, b.whole(3)); }) == "it depends on the cell's position");
  CHECK(obstacle_to([](RuleBuilder& b) { return b.pure(Op::scramble, Reg::key); }) == "it uses chance");
  CHECK(obstacle_to([](RuleBuilder& b) { return b.to_whole(b.look({}, 2), {0, 9}); }) ==
        "'heat' is a number without a range");
  CHECK(obstacle_to([](RuleBuilder& b) { return b.look({}, 3); }) == "'floor' is on another layer");
  CHECK(obstacle_to([](RuleBuilder& b) { return b.load(4, {}); }) == "'step' belongs to the whole world");
  CHECK(obstacle_to([](RuleBuilder& b) { return b.load(species_column, {Reg::y, Reg::x}); }) ==
        "it looks at a cell that is no fixed distance away");
  CHECK(obstacle_to([](RuleBuilder& b) { return b.load(species_column, {b.add(Reg::x, b.look()), Reg::y}); }) ==
        "it depends on the cell's position");
  CHECK(obstacle_to([](RuleBuilder& b) {
          const ir::Var last = b.variable(b.whole(0), {0, 7});
          b.repeat(b.look(), [&](Reg index) { b.set(last, index); });
          return b.get(last);
        }) == "it has a loop whose length varies");
}

TEST_CASE("a position may pass through a variable, if it is fixed wherever it is used") {
  const auto looking = [](bool after_the_branch) {
    return [=](RuleBuilder& b) {
      const ir::Var x = b.variable(Reg::x, {0, torus.width});
      const ir::Var seen = b.variable(b.whole(dead), {dead, alive});
      const auto look = [&] { b.set(seen, b.load(species_column, {b.get(x), Reg::y})); };
      b.when(b.equal(b.look(), alive), [&] {
        b.set(x, b.add(Reg::x, b.whole(1)));
        b.repeat(b.whole(2), [&](Reg) { look(); });
      });
      if (after_the_branch) look();
      return b.get(seen);
    };
  };
  CHECK(obstacle_to(looking(false)).empty());
  CHECK(obstacle_to(looking(true)) == "it looks at a cell that is no fixed distance away");
}

TEST_CASE("reach, range and size have limits") {
  CHECK(obstacle_to([](RuleBuilder& b) { return b.look({-32, 32}); }).empty());
  CHECK(obstacle_to([](RuleBuilder& b) { return b.look({0, -33}); }) == "it looks more than 32 cells away");

  const auto field = [](RuleBuilder& b) { return b.look({}, field_column); };
  CHECK(obstacle_to(field, {0, 4095}).empty());
  CHECK(obstacle_to(field, {0, 4096}) == "'level' has too wide a range");

  const std::string too_large = "it has too many cases for a circuit";
  CHECK(obstacle_to([](RuleBuilder& b) {
          Reg mixed = b.whole(0);
          for (const Offset at : moore(2)) mixed = b.pure(Op::scramble, b.add(mixed, b.look(at)));
          return mixed;
        }) == too_large);
  CHECK(obstacle_to([](RuleBuilder& b) {
          const ir::Var parity = b.variable(b.whole(0), {0, 1});
          b.repeat(b.whole(Word{1} << 40), [&](Reg) { b.set(parity, b.invert(b.get(parity))); });
          return b.get(parity);
        }) == too_large);
}

}  // namespace
}  // namespace gridrule::circuit
