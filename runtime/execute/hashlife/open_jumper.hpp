// Hashlife on an open plane.
#pragma once

#include "runtime/execute/hashlife/jumper.hpp"
#include "runtime/state/open_plane.hpp"

namespace gridrule::hashlife {

class OpenJumper final : public Jumper, public OpenPlane::Form {
 public:
  OpenJumper(Engine& engine, OpenPlane& plane) : Jumper(engine), plane_(plane) {}

  [[nodiscard]] Quadtree tree() override;
  [[nodiscard]] Count population(std::uint64_t species) override;

 private:
  bool take_over() override;
  Square surroundings(Word steps) override;
  Word land(Square future, Word steps, Word left) override;

  // All else is at rest.
  Square& cells() { return kept_.front(); }
  Square widened(Square square);
  [[nodiscard]] bool has_empty_rim(Square square) const;
  void trim();
  OpenPlane& plane_;
  Cell middle_;  // Of every square that has held the cells.
};

}  // namespace gridrule::hashlife
