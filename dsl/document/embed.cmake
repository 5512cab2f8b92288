# Writes OUTPUT, a C++ file that holds the files listed in LIBRARIES and EXAMPLES.

function(embed function_name paths)
  set(rows "")
  foreach(path IN LISTS paths)
    get_filename_component(name ${path} NAME_WLE)
    get_filename_component(file_name ${path} NAME)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    # A row begins with its name and a quote, so sorting the rows sorts the names.
    list(APPEND rows "      BundledFile{\"${name}\", \"${file_name}\", \"${bytes}\"sv},\n")
  endforeach()
  list(SORT rows)
  list(JOIN rows "" rows)
  string(APPEND code
    "std::span<const BundledFile> ${function_name}() {\n"
    "  static constexpr std::array files{\n${rows}  };\n"
    "  return files;\n"
    "}\n")
  set(code "${code}" PARENT_SCOPE)
endfunction()

set(code "#include <array>\n#include \"dsl/document/bundled.hpp\"\n")
string(APPEND code "namespace gridrule::document {\nusing namespace std::string_view_literals;\n")
embed(bundled_libraries "${LIBRARIES}")
embed(bundled_examples "${EXAMPLES}")
file(WRITE ${OUTPUT} "${code}}\n")
