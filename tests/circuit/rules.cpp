#include "tests/circuit/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <utility>

namespace gridrule::circuit {
namespace {

using ir::Op;

std::vector<Offset> von_neumann() { return {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}; }

std::vector<Word> between(Word lo, Word hi) {
  std::vector<Word> values(hi - lo + 1);
  std::iota(values.begin(), values.end(), lo);
  return values;
}

Rule wireworld() {
  return {"Wireworld", 4, [](RuleBuilder& b) {
            const Reg aged = b.lookup(b.add_table({ir::Type::whole, {1, 1, 3, 4, 4}}), b.look());
            b.become(b.select(b.both(b.equal(b.look(), 4), b.among(b.count(alive), {1, 2})), b.whole(alive), aged));
          }};
}

// Any function of the cells, picked by a seed.
Rule table_rule(const std::string& name, const std::vector<Offset>& offsets) {
  return {name, 2, [=](RuleBuilder& b) {
            Random random(offsets.size());
            ir::Table table;
            while (table.entries.size() < 1U << offsets.size())
              table.entries.push_back(random() % 2 == 0 ? dead : alive);
            Word weight = 1;
            const Reg index = b.total(offsets, [&](Offset at) {
              return b.mul(b.equal(b.look(at), alive), b.whole(std::exchange(weight, weight * 2)));
            });
            b.become(b.lookup(b.add_table(table), index));
          }};
}

Rule weighted() {
  return {"weighted", 3, [](RuleBuilder& b) {
            const Reg sum = b.total(moore(2), [&](Offset at) {
              return b.mul(b.equal(b.look(at), alive), b.whole(at.dx * at.dx + at.dy * at.dy > 2 ? -1 : 3));
            });
            b.become(b.add(b.pure(Op::mod, b.sub(sum, b.count(ir::outside)), b.whole(3)), b.whole(1)));
          }};
}

// The sign of a zero shows in the division.
Rule fractional_weights(const std::vector<Offset>& offsets, double inner) {
  return {"fractional weights", 2, [=](RuleBuilder& b) {
            Reg sum = b.real(-0.0);
            for (const Offset at : offsets) {
              const Reg weight = b.parameter(at.dx * at.dx + at.dy * at.dy > 2 ? -0.25 : inner);
              sum = b.pure(Op::real_add, sum, b.pure(Op::real_mul, b.to_real(b.equal(b.look(at), alive)), weight));
            }
            const Reg small = b.pure(Op::real_less, b.real(0.6), b.pure(Op::real_div, b.real(1), sum));
            b.become(b.select(small, b.whole(alive), b.whole(dead)));
          }};
}

Rule mean_of_field() {
  return {"mean",
          1,
          [](RuleBuilder& b) {
            const Reg sum = b.to_real(b.total(moore(1), [&](Offset at) { return b.look(at, field_column); }));
            const Reg mean = b.pure(Op::round, b.pure(Op::real_div, sum, b.parameter(7.5)));
            b.store_next(field_column, b.to_whole(mean, {-2, 3}));
          },
          {-2, 3}};
}

// The loop reads its offsets from tables, and keeps its count in a variable.
Rule looped_count() {
  return {"looped count", 2, [](RuleBuilder& b) {
            ir::Table across;
            ir::Table down;
            for (const Offset at : moore(3)) {
              across.entries.push_back(at.dx);
              down.entries.push_back(at.dy);
            }
            const ir::Var count = b.variable(b.whole(0), {0, 48});
            b.repeat(b.whole(48), [&](Reg index) {
              const Reg x = b.add(Reg::x, b.lookup(b.add_table(across), index));
              const Reg y = b.add(Reg::y, b.lookup(b.add_table(down), index));
              b.when(b.equal(b.load(species_column, {x, y}), dead),
                     [&] { b.set(count, b.clamp(b.add(b.get(count), b.whole(1)), {0, 48})); });
            });
            b.become(b.select(b.within(b.get(count), {20, 25}), b.whole(alive), b.whole(dead)));
          }};
}

}  // namespace

std::vector<Offset> moore(Word radius) {
  std::vector<Offset> offsets;
  for (Word dy = -radius; dy <= radius; ++dy) {
    for (Word dx = -radius; dx <= radius; ++dx) {
      if (dx != 0 || dy != 0) offsets.push_back({dx, dy});
    }
  }
  return offsets;
}

Reg RuleBuilder::look(Offset at, ir::ColumnId column) {
  return load(column, {add(Reg::x, whole(at.dx)), add(Reg::y, whole(at.dy))});
}

Reg RuleBuilder::total(const std::vector<Offset>& offsets, const std::function<Reg(Offset)>& term) {
  Reg sum = whole(0);
  for (const Offset at : offsets) sum = add(sum, term(at));
  return sum;
}

Reg RuleBuilder::count(Word species, const std::vector<Offset>& offsets) {
  return total(offsets, [&](Offset at) { return equal(look(at), species); });
}

Reg RuleBuilder::among(Reg number, const std::vector<Word>& values) {
  Reg found = flag(false);
  for (const Word value : values) found = either(found, equal(number, value));
  return found;
}

ir::Program program_of(const Rule& rule, ir::Grid grid) {
  ir::Program program{.grid = grid};
  program.columns = {{.name = "species", .range = {dead, rule.species}, .beyond = ir::outside},
                     {.name = "level", .range = rule.field, .beyond = rule.field.lo},
                     {.name = "heat", .type = ir::Type::real},
                     {.name = "floor", .layer = 1, .range = {0, 1}},
                     {.name = "step", .place = ir::Column::Place::world, .range = {0, 1}}};
  program.step_column = program.changed_column = 4;
  program.layers = {{.background = dead, .last_species = static_cast<int>(rule.species), .species = species_column}};
  program.species.resize(rule.species + 1);
  RuleBuilder builder(program, rule.name);
  rule.write(builder);
  program.functions.push_back(builder.finish());
  return program;
}

Rule generations(const std::vector<Word>& born, const std::vector<Word>& survive, Word species,
                 const std::vector<Offset>& offsets) {
  const auto write = [=](RuleBuilder& b) {
    const Reg self = b.look();
    const ir::Var next = b.variable(b.add(b.pure(Op::mod, self, b.whole(species)), b.whole(1)), {dead, species});
    b.when(b.equal(self, dead),
           [&] { b.set(next, b.select(b.among(b.count(alive, offsets), born), b.whole(alive), self)); });
    b.when(b.equal(self, alive),
           [&] { b.when(b.among(b.count(alive, offsets), survive), [&] { b.set(next, self); }); });
    b.become(b.get(next));
  };
  return {fmt::format("B{}/S{}/{} of {}", fmt::join(born, ","), fmt::join(survive, ","), species, offsets.size()),
          species, write};
}

Rule cyclic(Word species) {
  return {fmt::format("cyclic {}", species), species, [=](RuleBuilder& b) {
            const Reg next = b.add(b.pure(Op::mod, b.look(), b.whole(species)), b.whole(1));
            const Reg eaters = b.total(moore(1), [&](Offset at) { return b.equal(b.look(at), next); });
            b.become(b.select(b.less(eaters, b.whole(2)), b.look(), next));
          }};
}

Rule sandpile() {
  return {"sandpile", 1, [](RuleBuilder& b) {
            const auto topples = [&](Offset at) { return b.less(b.whole(3), b.look(at, field_column)); };
            const Reg kept = b.sub(b.look({}, field_column), b.mul(topples({}), b.whole(4)));
            b.store_next(field_column, b.clamp(b.add(kept, b.total(von_neumann(), topples)), {0, 7}));
          }};
}

std::vector<Rule> known_rules() {
  std::vector<Offset> block = moore(1);
  block.emplace_back();
  return {generations({3}, {2, 3}),
          generations({3, 4}, {3, 4}),
          generations({0, 1, 3, 8}, {0, 2, 5}),
          generations({2}, {}, 3),
          generations({2}, {3, 4, 5}, 21),
          generations({1}, {1, 4}, 2, von_neumann()),
          generations({2}, {3, 4}, 2, {{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}),
          generations(between(9, 12), between(8, 13), 2, moore(2)),
          generations(between(55, 62), between(50, 59), 2, moore(5)),
          generations({1, 3}, {0, 2}, 2, {{32, -32}, {-32, 5}, {31, 32}, {-17, 0}}),
          wireworld(),
          cyclic(3),
          cyclic(14),
          sandpile(),
          table_rule("elementary", {{-1, -1}, {0, -1}, {1, -1}}),
          table_rule("non-totalistic", block),
          weighted(),
          fractional_weights(moore(3), 1.5),
          fractional_weights(von_neumann(), -1),
          fractional_weights(moore(1), 0.3),
          generations(between(210, 225), between(200, 220), 2, moore(10)),
          mean_of_field(),
          looped_count()};
}

}  // namespace gridrule::circuit
