#include "dsl/check/check.hpp"

#include <fmt/format.h>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/convert.hpp"

namespace gridrule::check {
namespace {

// A library offers more than any one world needs, so only the file's own names are looked at.
void report_unused(Model& model) {
  const document::Document& document = model.document;
  const auto unused = [&](const document::Name& name, const char* prefix) {
    return name.span.source == document.source && !model.used.contains(prefix + name.text);
  };
  std::vector<const document::Function*> uncalled;
  for (const document::Function& function : document.functions) {
    if (unused(function.name, "(")) uncalled.push_back(&function);
  }
  // Names and types depend on the caller's View, so without a call only the forms can be checked.
  for (const document::Function* function : uncalled) check_forms(model, function->body);
  if (model.diagnostics.has_errors()) return;

  // A param may be there for the file's own start, when another has replaced that.
  const bool own_start = document.start.empty() || document.start[0].span.source == document.source;
  for (const document::Param& param : document.params) {
    if (own_start && unused(param.name, ""))
      model.diagnostics.warn(param.name.span, fmt::format("nothing reads the param '{}'", param.name.text),
                             "use it in a rule, or remove it");
  }
  for (const document::Species& species : document.species) {
    for (const document::Field& field : species.fields) {
      if (!unused(field.name, "") || !model.used.insert(field.name.text).second) continue;
      model.diagnostics.add({.span = field.name.span,
                             .message = fmt::format("nothing reads the field '{}'", field.name.text),
                             .hint = "use it in a rule, a colour or a measure, or remove it",
                             .severity = Severity::warning,
                             .code = DiagnosticCode::unread_field,
                             .subject = field.name.text});
    }
  }
}

void declare(Model& model) {
  if (!model.diagnostics.attempt([&] { declare_names(model); })) model.diagnostics.throw_if_errors();
  declare_functions(model);
  settle_constants(model);
}

ir::Program finish(Model& model) {
  model.diagnostics.throw_if_errors();
  model.program.warnings = model.diagnostics.sorted();
  return std::move(model.program);
}

}  // namespace

ir::Program compile(const document::Document& document, const Extras& extras) {
  if (document.species.empty()) {
    refuse({document.source}, "a world needs a species",
           "declare one under 'species', or 'use' a library that has one; 'gridrule new life' gives a start");
  }
  StoredTypes types;
  // Each further pass starts with more types known, so this ends.
  while (true) {
    Model model(document, types);
    model.extras = extras;
    declare(model);
    lower_rules(model);
    lower_placements(model);
    if (model.stale) continue;
    report_unused(model);
    return finish(model);
  }
}

ir::Program compile_expression(const Expr& expression, const Expr& context) {
  const document::Document nothing;
  StoredTypes types;
  while (true) {
    Model model(nothing, types);
    declare(model);
    const ir::FunctionId function = lower_function(model, "value", "an expression by itself", [&](Lowering& low) {
      low.record = convert(low, low.top(context, "--context"), Kind::record, context);
      emit(low, low.top(expression, "eval"), expression);
    });
    model.program.measures.push_back({"value", function});
    if (!model.stale) return finish(model);
  }
}

}  // namespace gridrule::check
