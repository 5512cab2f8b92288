#include "runtime/execute/movers/contest.hpp"

#include <algorithm>

#include "dsl/ir/random.hpp"

namespace gridrule {

Contest::Contest(Engine& engine, ir::LayerId layer, std::vector<Word> firsts, std::uint64_t key)
    : engine_(engine),
      firsts_(std::move(firsts)),
      key_(key),
      first_target_(layer * engine.world().program().grid.cells()),
      judges_cells_(!engine.world().program().layers[layer].crowd),
      bands_(firsts_.size() - 1) {
  while (std::ssize(engine.workspaces()) < bands()) engine.workspaces().emplace_back(engine.world());
  for (int band = 0; band < bands(); ++band) {
    Intents& own = intents(band);
    for (std::vector<Claim>* claims : {&own.claims, &own.losses, &own.lost}) claims->clear();
    own.first_id = engine.world().ids() != nullptr ? engine.world().ids()->next() : 1;
    own.are_counted = false;
  }
}

Contest::~Contest() {
  if (is_cleared_ || holders_ == nullptr) return;
  for (int band = 0; band < bands(); ++band) {
    for (const std::vector<Claim>* claims : {&intents(band).claims, &bands_[band].foreign}) {
      for (const Claim claim : *claims) holders_[claim.target] = 0;
    }
  }
}

void Contest::claim_again(int band, Claim claim) {
  if (!holds(claim)) (holders_[claim.target] != 0 ? intents(band).losses : intents(band).claims).push_back(claim);
}

inline void Contest::bid(Claim claim, std::vector<Claim>& losses) {
  std::uint32_t& holder = holders_[claim.target];
  if (holder == 0) {
    holder = claim.actor + 1;
    return;
  }
  const std::uint64_t cell_key = ir::child_key(key_, claim.target);
  const bool wins = ir::child_key(cell_key, claim.actor) < ir::child_key(cell_key, holder - 1);
  losses.push_back({wins ? holder - 1 : claim.actor, claim.target});
  if (wins) holder = claim.actor + 1;
}

void Contest::bid(int band) {
  Intents& own = intents(band);
  std::vector<Claim>& claims = own.claims;
  std::size_t kept = bands_[band].claims_bid;
  const auto first = static_cast<std::uint32_t>(first_target_ + firsts_[band]);
  const auto count = static_cast<std::uint32_t>(judges_cells_ ? firsts_[band + 1] - firsts_[band] : 0);
  const bool judges_all = bands() == 1;
  for (std::size_t i = kept; i < claims.size(); ++i) {
    const Claim claim = claims[i];
    if (!judges_all && claim.target - first >= count) {
      bands_[band].foreign.push_back(claim);
      continue;
    }
    claims[kept++] = claim;
    bid(claim, own.losses);
  }
  claims.resize(kept);
  bands_[band].claims_bid = kept;
}

bool Contest::close_round() {
  std::vector<Claim> losses;
  for (Band& band : bands_) {
    while (band.foreign_bid < band.foreign.size()) bid(band.foreign[band.foreign_bid++], losses);
  }
  for (const Claim loss : losses) intents(band_of(loss.actor)).losses.push_back(loss);
  bool any = false;
  for (int band = 0; band < bands(); ++band) any = any || !intents(band).losses.empty() || !bands_[band].woken.empty();
  return any;
}

std::vector<Word> Contest::take_losers(int band) {
  Intents& own = intents(band);
  std::sort(own.losses.begin(), own.losses.end());
  std::vector<Word> losers = std::exchange(bands_[band].woken, {});
  const bool is_sorted = losers.empty();
  for (const Claim loss : own.losses) losers.push_back(loss.actor);
  if (!is_sorted) std::sort(losers.begin(), losers.end());
  losers.erase(std::unique(losers.begin(), losers.end()), losers.end());
  const auto earlier = std::ssize(own.lost);
  own.lost.insert(own.lost.end(), own.losses.begin(), own.losses.end());
  std::inplace_merge(own.lost.begin(), own.lost.begin() + earlier, own.lost.end());
  own.losses.clear();
  return losers;
}

void Contest::give_up(const std::vector<Claim>& claims) {
  if (claims.empty()) return;
  std::set<std::uint32_t> freed;
  for (const Claim claim : claims) {
    holders_[claim.target] = 0;
    freed.insert(claim.target);
    given_up_.insert(claim);
  }
  for (int band = 0; band < bands(); ++band) {
    const auto may_ask_again = [&](Claim loss) {
      const bool may = freed.contains(loss.target) && !given_up_.contains(loss);
      if (may) bands_[band].woken.push_back(loss.actor);
      return may;
    };
    std::erase_if(intents(band).lost, may_ask_again);
    std::erase_if(intents(band).losses, may_ask_again);
  }
  for (const Claim claim : claims) intents(band_of(claim.actor)).lost.push_back(claim);
  for (int band = 0; band < bands(); ++band) std::sort(intents(band).lost.begin(), intents(band).lost.end());
}

int Contest::band_of(Word actor) const {
  return static_cast<int>(std::upper_bound(firsts_.begin(), firsts_.end(), actor) - firsts_.begin()) - 1;
}

}  // namespace gridrule
