// sin, cos and atan2, each from a table, an addition formula and a short Taylor series.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "dsl/ir/math.hpp"
#include "dsl/ir/math_wide.hpp"

namespace gridrule::ir::math {
namespace {

constexpr int slopes = 64;

// atan(i / 64). Each is the one before plus a small angle, whose series is short.
constexpr auto atan_table = [] {
  std::array<Wide, slopes + 1> table{};
  for (int i = 1; i <= slopes; ++i) {
    const Wide tangent = Wide{slopes} / Wide{slopes * slopes + i * (i - 1.0)};
    table[i] = table[i - 1] + odd_series(tangent, -tangent * tangent);
  }
  return table;
}();

constexpr Wide pi = atan_table[slopes] * Wide{4};
constexpr Wide half_pi = pi / Wide{2};

// The circle is cut into 128 sectors.
constexpr int sector_bits = 7;
constexpr int sectors = 1 << sector_bits;
constexpr int quarter_turn = sectors / 4;
constexpr int half_turn = sectors / 2;
constexpr Wide sector_angle = pi / Wide{half_turn};

// Mirrored from the first quarter, so that 0 and 1 are exact.
constexpr auto sin_table = [] {
  std::array<Wide, sectors> table{};
  for (int i = 1; i <= quarter_turn; ++i) {
    table[i] = i == quarter_turn ? Wide{1} : factorial_series(sector_angle * Wide{static_cast<double>(i)}, 1, -1);
    table[half_turn - i] = table[i];
    table[half_turn + i] = table[sectors - i] = -table[i];
  }
  return table;
}();

// 1 / (2 pi) in binary: one word before the point, and enough after it for the largest double.
constexpr std::array<std::uint64_t, 20> turns_per_radian{
    0x0000000000000000, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410, 0x7f9458eaf7aef158,
    0x6dc91b8e909374b8, 0x01924bba82746487, 0x3f877ac72c4a69cf, 0xba208d7d4baed121, 0x3a671c09ad17df90,
    0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e, 0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d,
    0xd3d18fd9a797fa8b, 0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742, 0x1580cc11bf1edaea};

// The 64 bits that begin `place` bits after the point.
std::uint64_t turn_bits(int place) {
  const auto from = static_cast<unsigned>(place + 64);
  const __uint128_t pair =
      static_cast<__uint128_t>(turns_per_radian[from / 64]) << 64 | turns_per_radian[from / 64 + 1];
  return static_cast<std::uint64_t>(pair << from % 64 >> 64);
}

// What is left of x radians after whole turns, in units of 2^-128 turn (Payne and Hanek's idea). With x = whole *
// 2^place, earlier bits of 1 / (2 pi) add only whole turns. No double comes within 2^-64 turn of an axis, so 64 bits
// are sound.
__uint128_t part_of_turn(double x) {
  constexpr std::uint64_t leading_one = 1ULL << 52;
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const __uint128_t whole = bits % leading_one + leading_one;
  const int place = static_cast<int>(bits / leading_one) - 1075;
  return (whole * turn_bits(place) << 64) + whole * turn_bits(place + 64) + (whole * turn_bits(place + 128) >> 64);
}

// A whole number of sectors, and at most half a sector more or less, in radians.
struct Angle {
  int sector;
  Wide rest;
};

// For a finite x >= 0.
Angle reduce(double x) {
  if (x < sector_angle.high / 2) return {0, {x}};
  const __uint128_t turn = part_of_turn(x);
  const auto rest = static_cast<__int128_t>(turn << sector_bits);
  const int sector = static_cast<int>(turn >> (128 - sector_bits)) + (rest < 0 ? 1 : 0);

  // Three pieces, each of which a double holds exactly.
  constexpr std::int64_t piece = (1LL << 43) - 1;
  const auto top = static_cast<double>(static_cast<std::int64_t>(rest >> 86));
  const auto middle = static_cast<double>(static_cast<std::int64_t>(rest >> 43) & piece);
  const auto bottom = static_cast<double>(static_cast<std::int64_t>(rest) & piece);
  Wide share = ordered_sum(top * 0x1p-42, middle * 0x1p-85);
  share.low += bottom * 0x1p-128;
  return {sector, share * sector_angle};
}

// sin(a + r) = sin a + r cos a + (cos r - 1) sin a + (sin r - r) cos a, where a is `lead` sectors past x's own.
double sin_ahead(double x, int lead) {
  const auto [sector, rest] = reduce(x);
  const Wide sine = sin_table[(sector + lead) & (sectors - 1)];
  const Wide cosine = sin_table[(sector + lead + quarter_turn) & (sectors - 1)];

  const double r = rest.high;
  const double r2 = r * r;
  const double sin_tail = r * r2 * (-1.0 / 6 + r2 * (1.0 / 120 - r2 * (1.0 / 5040)));
  const double cos_tail = r2 * ((-1.0 / 2 + r2 * (1.0 / 24)) + r2 * r2 * (-1.0 / 720 + r2 * (1.0 / 40320)));

  const Wide rise = exact_product(cosine.high, r);
  const Wide linear = ordered_sum(sine.high, rise.high);
  const double crumbs = sine.low + rise.low + linear.low + cosine.low * r;
  return linear.high + (crumbs + cosine.high * (rest.low + sin_tail) + sine.high * cos_tail);
}

// atan(rise / run), for 0 <= rise <= run.
Wide shallow_angle(double rise, double run) {
  if (rise == 0) return {};
  if (rise == run) return atan_table[slopes];
  const double slope = rise / run;
  if (slope < 0x1p-40) return {slope};

  // Near 1, exact products can neither overflow nor underflow.
  const double scale = run > 0x1p500 ? 0x1p-600 : (run < 0x1p-500 ? 0x1p600 : 1);
  const Wide y{rise * scale};
  const Wide x{run * scale};
  const double nearest = round_to(slope, 1.0 / slopes);
  const Wide tangent = (y - exact_product(nearest, x.high)) / (x + exact_product(nearest, y.high));
  const double t2 = tangent.high * tangent.high;
  const double tail = tangent.high * t2 * (-1.0 / 3 + t2 * (1.0 / 5 + t2 * (-1.0 / 7 + t2 * (1.0 / 9))));
  return atan_table[static_cast<int>(nearest * slopes)] + Wide{tangent.high, tangent.low + tail};
}

}  // namespace

double sin(double x) { return std::isfinite(x) ? std::copysign(1.0, x) * sin_ahead(std::abs(x), 0) : nil; }

double cos(double x) { return std::isfinite(x) ? sin_ahead(std::abs(x), quarter_turn) : nil; }

double atan2(double y, double x) {
  if (std::isnan(y) || std::isnan(x)) return nil;
  const double rise = std::abs(y);
  const double run = std::abs(x);
  Wide angle = shallow_angle(std::min(rise, run), std::max(rise, run));
  if (rise > run) angle = half_pi - angle;
  if (std::signbit(x)) angle = pi - angle;
  return std::copysign(angle.high, y);
}

}  // namespace gridrule::ir::math
