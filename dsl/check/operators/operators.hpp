// The operator table. The checker, suggestions and the manual all read it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/check/lower/lowering.hpp"
#include "dsl/check/operators/signature.hpp"
#include "dsl/check/values/lists.hpp"

namespace gridrule::check {

// One use of an operator. Each accessor lowers an argument, so each is called once, and in the order written.
struct Call {
  Call(Lowering& lowering, const Expr& call, bool condition = false)
      : low(lowering), code(lowering.code), expr(call), as_condition(condition) {}

  [[nodiscard]] std::size_t size() const { return expr.items.size(); }
  [[nodiscard]] const Expr& operator[](std::size_t index) const { return expr.items[index]; }
  [[nodiscard]] std::span<const Expr> from(std::size_t index) const { return std::span(expr.items).subspan(index); }

  [[nodiscard]] Value value(std::size_t index) const;
  [[nodiscard]] std::vector<Value> values() const;
  [[nodiscard]] Value as(Kind kind, std::size_t index) const;
  [[nodiscard]] Value number(std::size_t index) const { return as(Kind::number, index); }
  // A name written bare or as a text, which is not evaluated.
  [[nodiscard]] document::Name name(std::size_t index, std::string_view of) const;

  Lowering& low;
  ir::Builder& code;
  const Expr& expr;
  bool as_condition;  // Only whether its value is true will be used.
};

// What an operator needs, each allowing less than the one before.
enum class Effect : std::uint8_t { none, reads_world, chance, action };

struct Operator {
  std::string_view names;  // Separated by spaces.
  Signature signature;
  Effect effect = Effect::none;
  std::string_view help;
  std::string_view example;
  Value (*lower)(const Call&) = nullptr;
  // In place of `lower`, for one that gives a list: a sum or a count can then take the items as they come.
  Stream (*stream)(const Call&) = nullptr;

  [[nodiscard]] std::vector<std::string> each_name() const;
  // "(count WHAT [WHERE])", under one of its names.
  [[nodiscard]] std::string form(std::string_view name) const;
};

struct Topic {
  std::string_view title;
  std::span<const Operator> operators;
};
std::vector<Topic> operator_topics();

const Operator* find_operator(std::string_view name);
// The first of an operator's names, and the one that ruler has for it. Either is `name`, if there is no other.
std::string main_name(std::string_view name);
std::string ruler_name(std::string_view name);
// The row for a call, once its arguments are counted and its effect is allowed here.
const Operator& operator_for(const Lowering& low, const Expr& call);
// Throws unless the call names a function or an operator, and for an operator has the right number of arguments.
void check_form(const Model& model, const Expr& call);
// The same for every call in an expression whose names and types cannot be checked. It reports, and does not throw.
void check_forms(Model& model, const Expr& expr);
// "2 arguments"
std::string count_of_arguments(std::size_t count);

// [NAME VALUE ...], as pairs.
std::vector<std::pair<std::string, const Expr*>> bindings_of(const Call& call);

std::span<const Operator> number_operators();
std::span<const Operator> logic_operators();
std::span<const Operator> list_operators();
std::span<const Operator> loop_operators();
std::span<const Operator> statistics_operators();
std::span<const Operator> chance_operators();
std::span<const Operator> data_operators();
std::span<const Operator> view_operators();
std::span<const Operator> query_operators();
std::span<const Operator> path_operators();
std::span<const Operator> vector_operators();
std::span<const Operator> table_operators();
std::span<const Operator> action_operators();

}  // namespace gridrule::check
