#include <array>

#include "tests/circuit/rules.hpp"

namespace gridrule::circuit {
namespace {

using ir::Op;

constexpr ir::Range small{-4, 11};

class RandomWriter {
 public:
  RandomWriter(RuleBuilder& builder, std::uint64_t seed) : b_(builder), random_(seed) {}

  void write(const Rule& rule) {
    for (int i = 0; i < 2; ++i) seen_.push_back(b_.look(offset(), static_cast<ir::ColumnId>(pick(0, 1))));
    seen_.push_back(b_.look());
    seen_.push_back(count(rule));
    for (ir::Var& variable : variables_) variable = b_.variable(b_.clamp(number(1), small), small);
    statements(3);
    const auto result = [&](ir::Var variable, ir::Range range) {
      return b_.add(b_.pure(Op::mod, b_.get(variable), b_.whole(range.hi - range.lo + 1)), b_.whole(range.lo));
    };
    b_.become(result(variables_[0], {dead, rule.species}));
    b_.store_next(field_column, result(variables_[1], rule.field));
  }

 private:
  Word pick(Word lo, Word hi) { return lo + static_cast<Word>(random_() % (hi - lo + 1)); }
  template <class Items>
  auto one_of(const Items& items) {
    return items[pick(0, std::ssize(items) - 1)];
  }
  Offset offset() { return {pick(-2, 2), pick(-2, 2)}; }

  Reg count(const Rule& rule) {
    std::vector<Offset> offsets = moore(1);
    for (Word changes = pick(0, 2); changes > 0; --changes) offsets[pick(0, 7)] = offset();
    const Word species = pick(ir::outside, rule.species);
    const Word corner_weight = pick(-2, 3);
    return b_.total(offsets, [&](Offset at) {
      return b_.mul(b_.equal(b_.look(at), species), b_.whole(at.dx * at.dy == 0 ? 1 : corner_weight));
    });
  }

  // Operands are made one by one, as the order in which arguments are evaluated depends on the compiler.
  Reg number(int depth) {
    if (depth == 0) return pick(0, 3) == 0 ? b_.whole(pick(-3, 5)) : one_of(seen_);
    const Reg a = number(depth - 1);
    const Reg other = number(static_cast<int>(pick(0, depth - 1)));
    switch (pick(0, 6)) {
      case 0: return b_.pure(one_of(std::array{Op::div, Op::mod, Op::below}), a, b_.clamp(other, {1, 4}));
      case 1: return b_.select(flag(depth - 1), a, other);
      case 2: return b_.lookup(b_.add_table({ir::Type::whole, {pick(-3, 9), pick(0, 1), pick(0, 5), 2}}), a);
      case 3: return real_work(a, other);
      case 4: return b_.pure(Op::popcount, b_.pure(Op::shift_right, b_.pure(Op::scramble, a), b_.whole(60)));
      default:
        return b_.pure(one_of(std::array{Op::add, Op::add, Op::sub, Op::mul, Op::min, Op::max, Op::bit_and, Op::bit_or,
                                         Op::bit_xor}),
                       a, other);
    }
  }

  Reg real_work(Reg a, Reg other) {
    const Reg left = b_.pure(Op::real_mul, b_.to_real(a), b_.parameter(0.7));
    const Op combine = one_of(std::array{Op::real_add, Op::real_sub, Op::real_div, Op::real_mod, Op::pow, Op::atan2});
    const Op finish = one_of(std::array{Op::negate, Op::abs, Op::round, Op::sqrt, Op::log, Op::sin});
    return b_.to_whole(b_.pure(finish, b_.pure(combine, left, b_.to_real(other))), small);
  }

  Reg flag(int depth) {
    const Reg a = number(depth);
    const Reg other = number(0);
    if (pick(0, 3) > 0) return b_.pure(one_of(std::array{Op::equal, Op::less, Op::less}), a, other);
    const Reg ratio = b_.pure(Op::real_div, b_.to_real(a), b_.to_real(other));
    return b_.pure(one_of(std::array{Op::real_equal, Op::real_less, Op::real_at_most}), b_.real(1), ratio);
  }

  void statements(int depth) {
    const std::size_t visible = seen_.size();
    for (Word left = pick(1, 3); left > 0 && !b_.ended(); --left) statement(depth);
    seen_.resize(visible);
  }

  void statement(int depth) {
    switch (depth == 0 ? 0 : pick(0, 6)) {
      case 1:
      case 2: {
        const Reg condition = flag(1);
        RuleBuilder::Arm yes = b_.arm([&] { statements(depth - 1); });
        b_.branch(condition, std::move(yes), b_.arm([&] { statements(depth - 1); }));
        break;
      }
      case 3:
        b_.repeat(b_.whole(pick(0, 3)), [&](Reg index) {
          seen_.push_back(index);
          statements(depth - 1);
          seen_.pop_back();
        });
        break;
      case 4:
        b_.scope([&](ir::Label end) {
          labels_.push_back(end);
          statements(depth - 1);
          maybe_leave();
          statements(depth - 1);
          labels_.pop_back();
        });
        break;
      case 5: maybe_leave(); break;
      default: {
        const ir::Var variable = one_of(variables_);
        const Reg change = number(static_cast<int>(pick(0, 2)));
        b_.set(variable, b_.clamp(pick(0, 1) == 0 ? change : b_.add(b_.get(variable), change), small));
      }
    }
  }

  void maybe_leave() {
    if (!labels_.empty()) {
      b_.when(flag(1), [&] { b_.leave(one_of(labels_)); });
    } else {
      const Reg rare = b_.less(b_.whole(1), number(1));
      b_.when(b_.both(rare, flag(0)), [&] { b_.fail({}, b_.real(0), Reg::x, Reg::y, b_.look()); });
    }
  }

  RuleBuilder& b_;
  Random random_;
  std::vector<Reg> seen_;
  std::array<ir::Var, 2> variables_{};
  std::vector<ir::Label> labels_;
};

}  // namespace

Rule random_rule(std::uint64_t seed) {
  Rule rule{
      "random " + std::to_string(seed), static_cast<Word>(2 + seed % 3), {}, {-1, static_cast<Word>(seed % 5) - 1}};
  rule.write = [rule, seed](RuleBuilder& builder) { RandomWriter(builder, seed).write(rule); };
  return rule;
}

}  // namespace gridrule::circuit
