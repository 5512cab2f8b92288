#include "tests/golly/soups.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <utility>

#include "dsl/ir/evaluate.hpp"
#include "tests/support/worlds.hpp"

namespace gridrule::testing {
namespace {

constexpr int letters = 24;

std::string rle_of(const Soup& soup, const std::string& rule) {
  std::string text = fmt::format("x = {}, y = {}, rule = {}\n", soup[0].size(), soup.size(), rule);
  for (const std::vector<int>& row : soup) {
    for (const int state : row) {
      if (state > letters) text += static_cast<char>('o' + (state - 1) / letters);
      text += state == 0 ? '.' : static_cast<char>('A' + (state - 1) % letters);
    }
    text += &row == &soup.back() ? "!\n" : "$\n";
  }
  return text;
}

Soup soup_of(std::istream& rle) {
  std::string header;
  std::getline(rle, header);
  Soup soup(1);
  int run = 0;
  int high = 0;
  for (char letter = 0; rle >> letter && letter != '!';) {
    if (letter >= '0' && letter <= '9') {
      run = 10 * run + (letter - '0');
    } else if (letter >= 'p') {
      high = letters * (letter - 'o');
    } else {
      const int count = std::max(std::exchange(run, 0), 1);
      const int plain = letter == 'o' ? 1 : 0;
      const int state = letter >= 'A' && letter <= 'X' ? std::exchange(high, 0) + letter - 'A' + 1 : plain;
      if (letter == '$') soup.resize(soup.size() + count);
      if (letter != '$') soup.back().insert(soup.back().end(), count, state);
    }
  }
  return soup;
}

}  // namespace

int Dice::below(int limit) { return static_cast<int>(ir::below(ir::scramble(++state_), limit)); }

Soup Dice::soup(int width, int height, int states) {
  Soup soup(height);
  for (int y = 0; y < height; y += 4) {
    const std::array common{0, 0, 1, below(states), below(states)};
    for (int row = y; row < std::min(y + 4, height); ++row) {
      for (int x = 0; x < width; ++x) soup[row].push_back(one_in(6) ? below(states) : common.at(below(5)));
    }
  }
  return soup;
}

std::string Dice::counts(int least, int most) {
  std::string digits;
  for (int count = least; count <= most; ++count) digits += one_in(3) ? std::to_string(count) : "";
  return digits;
}

std::string Dice::shapes(int least) {
  const std::array<std::string, 5> all{"", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"};
  std::string text;
  for (int count = least; count <= 8; ++count) {
    if (one_in(3)) continue;
    std::string chosen;
    for (const char letter : all.at(std::min(count, 8 - count))) chosen += one_in(3) ? std::string(1, letter) : "";
    text += std::to_string(count) + (!chosen.empty() && one_in(2) ? "-" : "") + chosen;
  }
  return text;
}

std::string Dice::totalistic(bool b0) {
  const int most = 4 + 2 * below(3);
  const std::array spellings{"B{0}/S{1}", "{1}/{0}", "s{1}/b{0}", "B{0}S{1}", "b{0}/s{1}"};
  const std::string born = (b0 ? "0" : "") + counts(1, most);
  const std::string survives = counts(0, most);
  return fmt::format(fmt::runtime(spellings.at(below(5))), born, survives) + std::array{"V", "H", ""}.at(most / 2 - 2);
}

std::string Dice::hensel(bool b0) {
  const std::string born = (b0 ? "0" : "") + shapes(1);
  return fmt::format("B{}/S{}", born, shapes(0));
}

std::string Dice::generations() {
  const int states = 2 + below(one_in(4) ? 255 : 8);
  const int kind = below(5);
  if (kind == 4) return fmt::format("{}/{}", map(), states);
  const std::string born = kind == 3 ? shapes(1) : counts(1, 4 + 2 * kind);
  const std::string survives = kind == 3 ? shapes(0) : counts(0, 4 + 2 * kind);
  return fmt::format("{}/{}/{}{}", survives, born, states, std::array{"V", "H", "", ""}.at(kind));
}

std::string Dice::map(bool b0) {
  const std::string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text{'M', 'A', 'P', digits[below(32) + (b0 ? 32 : 0)]};
  for (int left = std::array{84, 20, 4}.at(below(3)); left > 0; --left) text += digits[below(64)];
  return text + digits[below(4) << 4];
}

std::string Dice::larger() {
  const int range = 1 + below(12);
  const int kind = below(4);
  const int cells = kind == 1 ? 2 * range * (range + 1) : 3 * range * (range + 1);
  const int born = 1 + below(cells / 3);
  const int survives = below(cells / 3);
  if (kind == 3) return fmt::format("{},{},{},{},{}", range, born, born + cells / 4, survives, survives + cells / 3);
  const int states = below(5);
  return fmt::format("R{},C{},M{},S{}..{},B{}..{},N{}", range, states, below(2), survives, survives + cells / 3, born,
                     born + cells / 4, "MNC"[kind]);
}

std::string Dice::table(int kind) {
  struct Neighbourhood {
    std::string name;
    int cells = 0;
    std::vector<std::string> symmetries;
  };
  const std::array<Neighbourhood, 4> all{{
      {"vonNeumann", 5, {"none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"}},
      {"Moore", 9, {"none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal", "rotate8", "rotate8reflect"}},
      {"hexagonal", 7, {"none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"}},
      {"oneDimensional", 3, {"none", "permute", "reflect"}},
  }};
  const Neighbourhood* chosen = all.data();
  for (; kind >= std::ssize(chosen->symmetries); ++chosen) kind -= static_cast<int>(chosen->symmetries.size());
  const int states = 3 + below(3);
  std::string text = fmt::format("n_states:{}\nneighborhood:{}\nsymmetries:{}\nvar z={{2,0,1}}\nvar y={{1,2}}\n",
                                 states, chosen->name, chosen->symmetries[kind]);
  for (int cell = 0; cell < chosen->cells; ++cell) text += fmt::format("var a{}={{0,y,{}}}\n", cell, states - 1);
  for (int row = 0; row < 12; ++row) {
    // The plane must stay at rest, so one cell at least is not 0.
    std::vector<std::string> entries{"1"};
    while (std::ssize(entries) < chosen->cells) {
      const std::array choices{std::to_string(below(states)), std::string(one_in(2) ? "y" : "z")};
      const bool is_narrow = below(chosen->cells) < 4;
      entries.push_back(is_narrow ? choices.at(below(2)) : fmt::format("a{}", entries.size()));
    }
    std::swap(entries[0], entries[below(chosen->cells)]);
    const std::string result = one_in(2) ? std::to_string(below(states)) : entries[below(chosen->cells)];
    text += fmt::format("{},{}\n", fmt::join(entries, ","), result);
  }
  return text;
}

Soup run_world(const std::string& world, const Soup& soup, int steps, const EngineOptions& engine) {
  Simulation simulation(compile_text(world), {.seed = 1, .engine = engine});
  const ir::SpeciesId first = simulation.program().layers[0].background;
  Soup result = soup;
  const auto each_cell = [&](const auto& visit) {
    for (Word y = 0; y < std::ssize(soup); ++y) {
      for (Word x = 0; x < std::ssize(soup[y]); ++x) visit(Cell{x, y}, result[y][x]);
    }
  };
  each_cell([&](Cell cell, int state) { simulation.paint(cell, first + state); });
  simulation.advance(steps);
  each_cell([&](Cell cell, int& state) { state = simulation.shown_at(cell).species - first; });
  return result;
}

Soup trimmed(const Soup& soup) {
  Soup rows = soup;
  std::ptrdiff_t left = std::numeric_limits<std::ptrdiff_t>::max();
  for (std::vector<int>& row : rows) {
    while (!row.empty() && row.back() == 0) row.pop_back();
    if (!row.empty()) left = std::min(left, std::ranges::find_if(row, std::identity()) - row.begin());
  }
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  while (!rows.empty() && rows.front().empty()) rows.erase(rows.begin());
  for (std::vector<int>& row : rows) row.erase(row.begin(), row.begin() + std::min(left, std::ssize(row)));
  return rows;
}

Soup run_bgolly(const std::string& rule, const std::string& algorithm, const std::string& folder, const Soup& soup,
                int steps) {
  const std::string before = GRIDRULE_SCRATCH "/before.rle";
  const std::string after = GRIDRULE_SCRATCH "/after.rle";
  std::ofstream(before) << rle_of(soup, rule);
  std::filesystem::remove(after);
  const std::string command = fmt::format("'{}' -q -q -a '{}' -s '{}/' -m {} -o '{}' '{}' >/dev/null 2>&1",
                                          GRIDRULE_BGOLLY, algorithm, folder, steps, after, before);
  ensure(std::system(command.c_str()) == 0 && std::filesystem::exists(after), "bgolly takes the rule");
  std::ifstream file(after);
  return trimmed(soup_of(file));
}

Soup run_plainly(Soup soup, bool wraps, int steps, const std::function<int(const Look&)>& next) {
  const Word width = std::ssize(soup[0]);
  const Word height = std::ssize(soup);
  for (; steps > 0; --steps) {
    const Soup old = soup;
    for (Word cell = 0; cell < width * height; ++cell) {
      soup[cell / width][cell % width] = next([&](int dx, int dy) {
        const Word x = ir::floored_mod(cell % width + dx, width);
        const Word y = ir::floored_mod(cell / width + dy, height);
        return wraps || (x == cell % width + dx && y == cell / width + dy) ? old[y][x] : 0;
      });
    }
  }
  return soup;
}

}  // namespace gridrule::testing
