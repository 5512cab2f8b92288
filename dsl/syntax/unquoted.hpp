// The ways in which YAML takes an unquoted value for something that its author did not mean.
#pragma once

#include <string>
#include <string_view>

#include "dsl/syntax/data.hpp"

namespace gridrule {

// The comment that follows a value on its line, from its '#'; an empty span if there is none.
Span comment_after(const Data& value);
// Whether a comment reads as words, rather than as a colour or a row of walls.
bool is_prose(std::string_view comment);
// The rest of a line, without a closing comment in words.
std::string_view before_remark(std::string_view line);
// Whether an unquoted scalar begins a call and ends before its brackets balance.
bool is_unfinished_call(const Data& scalar);

// "put it in quotes: ..."
std::string quoting_hint(std::string_view text);
[[noreturn]] void refuse_comment_as_value(const Span& comment);

// Each refuses what it names, and lets all else pass.
void refuse_if_missing(const Data& value);
void refuse_if_cut_by_comment(const Data& expression);
void refuse_if_curly_quoted(const Data& scalar);
void refuse_if_unicode_minus(const Data& scalar);
void refuse_if_commas_missing(const Data& list);

}  // namespace gridrule
