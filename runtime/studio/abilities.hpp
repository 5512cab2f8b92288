// What the studio can do beyond an exported page.
#pragma once

#include "runtime/studio/requests/handler.hpp"

namespace gridrule::studio {

// .rule files are sought in `rule_folders`.
Abilities studio_abilities(const RunOptions& options, const std::vector<std::filesystem::path>& rule_folders = {});
void add_studio_formats(Abilities& abilities, const RunOptions& options,
                        const std::vector<std::filesystem::path>& rule_folders);

// A pattern, a share code or a gzipped file as a world's text; but null for a file that is one. Throws InputError.
SourcePtr converted_to_text(const std::string& name, const std::string& bytes,
                            const std::optional<std::filesystem::path>& folder, const Overrides& overrides);

}  // namespace gridrule::studio
