// An open plane's cells as the language sees them, however they are spelled in bits.
#pragma once

#include <cstdint>
#include <span>

#include "dsl/ir/program.hpp"
#include "dsl/pattern/quadtree.hpp"
#include "runtime/state/cell_code.hpp"

namespace gridrule {

// It depends on where each occupant is, and not on how the tree is cut. `content_hashes` stand for handles of data.
std::uint64_t hash_of_plane(const ir::Program& program, const Quadtree& cells,
                            std::span<const ir::Word> content_hashes);

// Their leaves have the same corners, as when one was stepped from the other.
bool same_cells(const Quadtree& a, const Quadtree& b);

// Cells that are spelled by `parts`, one for each of the layer's columns, as this program spells them. A handle of data
// is an index into `handles`. Throws InputError for a value that its column cannot hold.
Quadtree respelled(const Quadtree& cells, std::span<const CellCode::Part> parts, const ir::Program& program,
                   std::span<const ir::Word> handles);

}  // namespace gridrule
