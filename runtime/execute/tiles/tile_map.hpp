// The tiles of an open plane that are in use: where each lies, and who its neighbours are.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "dsl/pattern/box.hpp"

namespace gridrule {

class TileMap {
 public:
  // 0 stands for every tile that is not in use.
  using Id = std::uint32_t;
  using Neighbours = std::array<Id, 8>;
  static constexpr std::uint64_t bytes_for_a_tile = sizeof(Cell) + sizeof(Neighbours) + 3 * sizeof(Id);

  // Every id is below this.
  [[nodiscard]] Id end() const { return static_cast<Id>(places_.size()); }
  [[nodiscard]] std::size_t in_use() const { return places_.size() - 1 - free_.size(); }
  [[nodiscard]] bool has_spare() const { return !free_.empty(); }
  [[nodiscard]] bool is_used(Id id) const { return used_[id] != 0; }
  [[nodiscard]] std::uint64_t bytes_in_pages() const { return pages_.size() * sizeof(Page); }
  // In tiles.
  [[nodiscard]] Cell place(Id id) const { return places_[id]; }
  [[nodiscard]] const Neighbours* neighbours() const { return neighbours_.data(); }

  [[nodiscard]] Id find(Cell place) const;
  // Where there is none yet.
  Id add(Cell place);
  void remove(Id id);

 private:
  // Of 16x16 tiles, so that most neighbours are found without a search.
  struct Page {
    std::array<Id, 256> ids{};
    int in_use = 0;
  };
  struct Hash {
    std::size_t operator()(Cell place) const;
  };
  static Cell page_of(Cell place) { return {place.x >> 4, place.y >> 4}; }
  static std::size_t index_in_page(Cell place) { return (place.x & 15) + 16 * (place.y & 15); }

  std::vector<Cell> places_{1};
  std::vector<Neighbours> neighbours_{1};
  std::vector<std::uint8_t> used_{0};
  std::vector<Id> free_;
  std::unordered_map<Cell, Page, Hash> pages_;
};

}  // namespace gridrule
