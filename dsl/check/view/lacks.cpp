#include "dsl/check/view/lacks.hpp"

namespace gridrule::check {

void note_lack(Lowering& low, const Lack& lack) {
  if (low.code.is(lack.flag, 0)) return;
  low.code.set(lack.noted_in, low.code.either(low.code.get(lack.noted_in), lack.flag));
  ++low.lacks_noted;
}

Excused excusing_nil(Lowering& low, const Producer& produce) {
  ir::Builder& code = low.code;
  std::vector<Lack> before;
  for (const View* view = low.view; view != nullptr; view = view->outer) {
    if (view->lacks_field) before.push_back({*view->lacks_field, code.get(*view->lacks_field)});
  }
  const int noted_before = low.lacks_noted;
  Excused result{produce()};
  if (low.lacks_noted == noted_before) return result;

  const Reg excused = is_nil(code, result.value);
  for (const Lack& earlier : before) {
    const Reg now = code.get(earlier.noted_in);
    code.set(earlier.noted_in, code.select(excused, earlier.flag, now));
    result.lacks.push_back({earlier.noted_in, code.both(excused, now)});
  }
  return result;
}

Alternatives::Alternatives(Lowering& low, bool ends_in_test) : low_(low) {
  if (ends_in_test && low.view != nullptr && low.view->lacks_field)
    unexcused_ = low.code.variable(low.code.flag(false), ir::flag_range);
}

Value Alternatives::try_first(const Producer& produce) {
  const Excused first = excusing_nil(low_, produce);
  for (const Lack& lack : first.lacks) {
    if (unexcused_ && first.value.kind == Kind::truth && lack.noted_in == low_.view->lacks_field)
      note_lack(low_, {*unexcused_, lack.flag});
  }
  return first.value;
}

void Alternatives::finish(const Value& result) {
  ir::Builder& code = low_.code;
  if (unexcused_)
    note_lack(low_, {*low_.view->lacks_field, code.both(code.get(*unexcused_), code.invert(is_true(code, result)))});
}

}  // namespace gridrule::check
