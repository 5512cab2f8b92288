#include "dsl/ir/distributions.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "dsl/ir/math.hpp"
#include "dsl/ir/random.hpp"

namespace gridrule::ir {
namespace {

// Above this mean, the task is first halved by drawing the time of an event near the middle (Knuth, 3.4.1).
constexpr double most_counted = 24;

class Uniforms {
 public:
  explicit Uniforms(std::uint64_t bits) : bits_(bits) {}

  // Never 0 or 1.
  double next() { return (static_cast<double>(child_key(bits_, drawn_++) >> 12) + 0.5) * 0x1p-52; }

  double normal() {
    const double radius = std::sqrt(-2 * log(next()));
    return radius * cos(2 * std::numbers::pi * next());
  }

  // Marsaglia and Tsang's method, for a shape of at least 1.
  double gamma(double shape) {
    const double d = shape - 1.0 / 3;
    while (true) {
      const double z = normal();
      const double root = 1 + z / std::sqrt(9 * d);
      const double v = root * root * root;
      if (v > 0 && log(next()) < z * z / 2 + d * (1 - v + log(v))) return d * v;
    }
  }

  // By inversion. `ratio` gives the probability of k + 1 over that of k.
  template <class Ratio>
  double count(double probability_of_none, const Ratio& ratio) {
    double left = next();
    double k = 0;
    for (double probability = probability_of_none; left > probability && probability > 0; k += 1) {
      left -= probability;
      probability *= ratio(k);
    }
    return k;
  }

 private:
  std::uint64_t bits_;
  std::uint64_t drawn_ = 0;
};

double draw_binomial(Uniforms& uniforms, double trials, double p) {
  if (p > 0.5) return trials - draw_binomial(uniforms, trials, 1 - p);
  if (trials * p <= most_counted) {
    // The series keeps the digits that 1 - p would lose.
    const double log_of_miss = p < 1e-5 ? -p * (1 + p / 2 + p * p / 3) : log(1 - p);
    const auto ratio = [&](double k) { return (trials - k) / (k + 1) * p / (1 - p); };
    return std::fmin(uniforms.count(exp(trials * log_of_miss), ratio), trials);
  }
  const double rank = std::floor(trials * p);
  const double below = uniforms.gamma(rank);
  const double at = below / (below + uniforms.gamma(trials + 1 - rank));
  return at >= p ? draw_binomial(uniforms, rank - 1, p / at)
                 : rank + draw_binomial(uniforms, trials - rank, (p - at) / (1 - at));
}

}  // namespace

double poisson(std::uint64_t bits, double mean) {
  if (std::isnan(mean) || mean < 0 || mean > 0x1p53) return std::numeric_limits<double>::quiet_NaN();
  Uniforms uniforms(bits);
  double counted = 0;
  while (mean > most_counted) {
    const double rank = std::floor(mean);
    const double at = uniforms.gamma(rank);
    if (at >= mean) return counted + draw_binomial(uniforms, rank - 1, mean / at);
    counted += rank;
    mean -= at;
  }
  return counted + uniforms.count(exp(-mean), [&](double k) { return mean / (k + 1); });
}

double binomial(std::uint64_t bits, double trials, double probability) {
  if (std::isnan(trials) || std::isnan(probability) || trials < 0 || trials > 0x1p53)
    return std::numeric_limits<double>::quiet_NaN();
  Uniforms uniforms(bits);
  // As for `chance`, a probability beyond either end is certain.
  return draw_binomial(uniforms, std::floor(trials), std::fmin(std::fmax(probability, 0), 1));
}

}  // namespace gridrule::ir
