// What a `call` instruction can ask of the running world. Each is written once, in runtime/state, for all engines.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gridrule::ir {

// A cell is x + y * width. Positions are on the grid, with no wrapping left to do.
enum class Service : std::uint8_t {
  // These change nothing.
  data,           // (DataOp, a, b): see datum.hpp.
  list_length,    // (list)
  list_word,      // (list, item, part): 0 if it was never put.
  population,     // (species)
  random_member,  // (species, bits): the cell, or in a crowd the slot, of a uniform choice; 0 if there is none.
  next_cell,      // (species, cell): the first from there on that may hold the species, else the number of cells.
  // On an open plane, of the cells that are not the background at rest, row by row:
  member_count,  // ()
  member_x,      // (index)
  member_y,

  // Lists too long or too irregular to unroll. They last until they are released, or the function returns.
  list_new,      // ()
  list_append,   // (list): adds an item of zeros.
  list_put,      // (list, part, word): sets a part of the last item.
  list_clear,    // (list)
  list_sort,     // (list, part, flag): stably, by that part as a real, or with the flag as a handle; nil last.
  list_release,  // (list): frees it and every newer list.

  // The function's result, written piece by piece.
  emit_number,  // (real)
  emit_datum,   // (handle)
  emit_open,    // (): begins a list.
  emit_close,   // ()

  // On a layer of capacity 1.
  put,     // (x, y, species): a newborn replaces the occupant. Its fields are still to be stored.
  change,  // (x, y, species): the occupant becomes another species.
  moved,   // (species, x, y, to x, to y): its columns have been stored there, and a newborn background's species here.
  swap,    // (layer, x, y, other x, other y)

  // In a crowd.
  crowd_add,     // (x, y, species): gives the slot.
  crowd_change,  // (slot, species)
  crowd_move,    // (layer, slot, x, y)
  crowd_remove,  // (layer, slot)
};

constexpr std::size_t service_count = static_cast<std::size_t>(Service::crowd_remove) + 1;

constexpr bool has_effect(Service service) { return service >= Service::list_new; }
constexpr bool changes_world(Service service) { return service >= Service::put; }
constexpr bool reads_census(Service service) { return service >= Service::population && service <= Service::member_y; }
// These may run out of memory or be cancelled, which they note in the frame. The function must then return.
constexpr bool may_fail(Service service) {
  return service == Service::data || service == Service::member_count || service == Service::list_append ||
         service == Service::list_put || service == Service::list_sort || service == Service::emit_number ||
         service == Service::emit_datum || service == Service::emit_open || service == Service::crowd_add;
}

}  // namespace gridrule::ir
