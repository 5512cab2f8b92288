// Functions are weighed before any is expanded, so that recursion and runaway growth are refused at once.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "dsl/check/names/model.hpp"
#include "dsl/source/limits.hpp"

namespace gridrule::check {
namespace {

class Weigher {
 public:
  explicit Weigher(Model& model) : model_(model) {}

  void weigh(FunctionInfo& function) {
    if (function.weight >= 0) return;
    callers_.push_back(function.source->name.text);
    std::vector<const Expr*> calls;
    find_calls(function.source->body, calls);
    for (const Expr* call : calls) {
      FunctionInfo& called = model_.functions.find(call->text)->second;
      const bool ends = model_.diagnostics.attempt([&] { refuse_endless(*call); });
      if (ends) weigh(called);
      function.endless = function.endless || !ends || called.endless;
    }
    callers_.pop_back();
    function.weight = function.endless ? 0 : model_.weight(function.source->body);
  }

 private:
  void find_calls(const Expr& expr, std::vector<const Expr*>& calls) const {
    if (expr.kind == Expr::Kind::call && model_.functions.contains(expr.text)) calls.push_back(&expr);
    for (const Expr& item : expr.items) find_calls(item, calls);
  }

  void refuse_endless(const Expr& call) const {
    if (const auto first = std::ranges::find(callers_, call.text); first != callers_.end()) {
      const std::vector<std::string> through(first + 1, callers_.end());
      refuse(call.operator_span,
             fmt::format("'{}' calls itself{}", call.text,
                         through.empty() ? "" : fmt::format(", through '{}'", fmt::join(through, "', '"))),
             "there is no recursion, so that every turn ends; repeat with (for [i (range N)] ...)");
    }
    if (std::ssize(callers_) >= max_call_depth) {
      refuse(call.operator_span, fmt::format("functions call each other more than {} deep", max_call_depth),
             "let fewer functions do more");
    }
  }

  Model& model_;
  std::vector<std::string> callers_;
};

}  // namespace

void declare_functions(Model& model) {
  for (const document::Function& function : model.document.functions) {
    model.functions[function.name.text] = {.source = &function};
  }
  Weigher weigher(model);
  for (const document::Function& function : model.document.functions)
    weigher.weigh(model.functions[function.name.text]);
}

}  // namespace gridrule::check
