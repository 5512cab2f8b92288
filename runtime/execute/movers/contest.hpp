// Who gets which cell, among the claims of a sync pass.
#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <vector>

#include "runtime/execute/core/bands.hpp"
#include "runtime/execute/core/engine.hpp"

namespace gridrule {

// Each band has the claims of its own actors, and judges those on its own part of the cells. The judgement follows
// from the claims alone: of those first made in one round, a hash chooses; in a later round the cell is taken.
class Contest {
 public:
  // Band n has the layer's actors from `firsts[n]` up to `firsts[n + 1]`.
  Contest(Engine& engine, ir::LayerId layer, std::vector<Word> firsts, std::uint64_t key);
  Contest(const Contest&) = delete;
  Contest& operator=(const Contest&) = delete;
  ~Contest();

  [[nodiscard]] int bands() const { return static_cast<int>(firsts_.size()) - 1; }
  [[nodiscard]] Word first_actor(int band) const { return firsts_[band]; }
  Intents& intents(int band) { return engine_.workspaces()[band].scratch.intents; }

  // Before the first claim. Throws std::bad_alloc if the budget does not allow it.
  void open() { holders_ = engine_.world().holders(); }
  // While no band is bidding. The cell may be the actor's already, or be lost at once.
  void claim_again(int band, Claim claim);
  // Of the claims added since it was last called. Each band does it for itself.
  void bid(int band);
  // Judges what the bands could not. Gives whether anybody must take its turn again.
  bool close_round();
  // Those of the band, ascending. Their losses are then in its `lost`.
  std::vector<Word> take_losers(int band);
  // Their actors no longer want these cells, and may not ask again, so that it all ends. Those who lost them may.
  void give_up(const std::vector<Claim>& claims);
  [[nodiscard]] bool holds(Claim claim) const { return holders_[claim.target] == claim.actor + 1; }

  // Calls `visit` for each batch of claims that have won, and clears their cells. With threads, two calls touch
  // different cells.
  static constexpr std::size_t batch = 256;
  template <class Visit>
  void award(bool with_threads, const Visit& visit) {
    const auto award_among = [&visit, holders = holders_](std::span<const Claim> claims) {
      std::array<Claim, batch> winners;
      for (std::size_t first = 0; first < claims.size(); first += batch) {
        std::size_t count = 0;
        for (const Claim claim : claims.subspan(first, std::min(batch, claims.size() - first))) {
          const bool has_won = holders[claim.target] == claim.actor + 1;
          holders[claim.target] = has_won ? 0 : holders[claim.target];
          winners[count] = claim;
          count += has_won ? 1 : 0;
        }
        visit(std::span<const Claim>(winners.data(), count));
      }
    };

    in_bands(bands(), with_threads, [&](int band) { award_among(intents(band).claims); });
    for (const Band& band : bands_) award_among(band.foreign);
    is_cleared_ = true;
  }

 private:
  struct alignas(64) Band {
    std::size_t claims_bid = 0;
    std::vector<Claim> foreign;  // On the cells of other bands.
    std::size_t foreign_bid = 0;
    std::vector<Word> woken;  // A cell that they lost is free again.
  };

  void bid(Claim claim, std::vector<Claim>& losses);
  [[nodiscard]] int band_of(Word actor) const;

  Engine& engine_;
  std::vector<Word> firsts_;
  std::uint64_t key_;
  Word first_target_;  // Of the layer.
  bool judges_cells_;  // A band's actors are cells, and it judges the claims on those.
  std::uint32_t* holders_ = nullptr;
  std::vector<Band> bands_;
  std::set<Claim> given_up_;
  bool is_cleared_ = false;
};

}  // namespace gridrule
