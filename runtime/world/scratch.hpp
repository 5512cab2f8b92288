// What one thread's running code keeps outside the world: its long lists, and the result that it emits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/world/frame.hpp"
#include "runtime/world/world.hpp"

namespace gridrule {

struct Scratch {
  struct List {
    Word length = 0;
    std::vector<std::vector<Word>> parts;  // Each may be shorter than the list, and the rest is 0.
  };

  // Released lists keep their memory, so that turns soon stop allocating.
  std::vector<List> lists;
  std::size_t lists_in_use = 0;
  std::uint64_t items_in_use = 0;
  // Lists being emitted, outermost first. The first only collects the result.
  std::vector<ir::Datum> emitting{1};

  ir::Datum take_result();
  // After a failure: drops what was unfinished.
  void abandon();
};

// A frame with its own scratch. Aligned, so that two threads never write to one cache line.
struct alignas(64) Workspace {
  explicit Workspace(World& world)
      : frame{.columns = world.storage().addresses(),
              .next_columns = world.next().addresses(),
              .world = &world,
              .scratch = &scratch} {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() = default;

  Scratch scratch;
  Frame frame;
};

}  // namespace gridrule
