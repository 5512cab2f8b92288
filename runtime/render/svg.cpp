#include "runtime/render/svg.hpp"

#include <fmt/format.h>

#include <iterator>
#include <map>
#include <vector>

#include "dsl/source/text.hpp"
#include "runtime/render/label.hpp"

namespace gridrule::picture {
namespace {

constexpr Word smallest_labelled_tile = 6;
// libxml2 refuses an attribute of 10 MB, and may hold many of them at once before it lets go of what it has read.
constexpr std::size_t longest_outline = 32'000;

// Few paths for each colour; equal squares side by side are one rectangle.
std::string tile_paths(const Image& tiles, const Canvas& canvas) {
  const auto size = static_cast<double>(canvas.scale().pixels);
  const auto third = static_cast<double>(canvas.row_height()) / 3;
  const std::string hexagon =
      fmt::format("l{0} {1:.3f}v{2:.3f}l-{0} {1:.3f}l-{0} -{1:.3f}v-{2:.3f}z", size / 2, third, 2 * third);
  std::map<Colour, std::vector<std::string>> outlines;
  for (Word y = 0; y < tiles.height; ++y) {
    for (Word x = 0, run = 1; x < tiles.width; x += run) {
      std::vector<std::string>& pieces = outlines[tiles.at(x, y)];
      if (pieces.empty() || pieces.back().size() > longest_outline) pieces.emplace_back();
      const auto outline = std::back_inserter(pieces.back());
      const Point centre = canvas.centre(x, y);
      if (canvas.hexagonal()) {
        fmt::format_to(outline, "M{} {:.3f}{}", centre.x, centre.y - 2 * third, hexagon);
        continue;
      }
      for (run = 1; x + run < tiles.width && tiles.at(x + run, y) == tiles.at(x, y);) ++run;
      fmt::format_to(outline, "M{0} {1}h{2}v{3}h-{2}z", centre.x - size / 2, centre.y - size / 2,
                     run * canvas.scale().pixels, size);
    }
  }
  // Either way, no seam shows between two tiles.
  std::string paths = canvas.hexagonal() ? "<g stroke-width=\"0.5\">\n" : "<g shape-rendering=\"crispEdges\">\n";
  for (const auto& [colour, pieces] : outlines) {
    const std::string name = ir::colour_text(colour);
    const std::string stroke = canvas.hexagonal() ? fmt::format(" stroke=\"{}\"", name) : "";
    for (const std::string& outline : pieces)
      paths += fmt::format("<path fill=\"{}\"{} d=\"{}\"/>\n", name, stroke, outline);
  }
  return paths + "</g>\n";
}

std::string label(Observer& observer, const Painter& painter, Point centre, Word pixels, Cell cell, Colour& tile) {
  const auto [text, ink] = label_at(observer, painter, cell, tile);
  if (text.empty()) return {};
  const auto size = static_cast<double>(pixels) * 1.6 / std::max(display_width(text), 2);

  return fmt::format("<text x=\"{}\" y=\"{:.1f}\" font-size=\"{:.1f}\" fill=\"{}\">{}</text>\n", centre.x,
                     centre.y + size * 0.35, size, ir::colour_text(ink), xml_text(text));
}

}  // namespace

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    if (byte == '<' || byte == '>' || byte == '&') {
      escaped += byte == '&' ? "&amp;" : (byte == '<' ? "&lt;" : "&gt;");
      continue;
    }
    escaped += byte;
    // XML forbids these two; they become the replacement character.
    if (escaped.ends_with("\xef\xbf\xbe") || escaped.ends_with("\xef\xbf\xbf")) escaped.back() = '\xbd';
  }
  return escaped;
}

std::string svg_document(Word width, Word height, std::string_view title, std::string_view body) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
                     " font-family=\"sans-serif\">\n<title>{2}</title>\n{3}</svg>\n",
                     width, height, xml_text(title), body);
}

std::string svg_of(const Image& tiles, const Canvas& canvas, std::string_view title) {
  return svg_document(canvas.width(), canvas.height(), title, tile_paths(tiles, canvas));
}

std::string svg_of(Observer& observer, const Painter& painter, const Canvas& canvas) {
  const ir::Program& program = observer.program();
  const Region region = whole_picture(observer);
  Image tiles = painter.paint(observer, region, canvas.scale().block);
  if (canvas.scale().pixels < smallest_labelled_tile) return svg_of(tiles, canvas, program.name);
  std::string labels = "<g text-anchor=\"middle\">\n";
  for (Word y = 0; y < tiles.height; ++y) {
    for (Word x = 0; x < tiles.width; ++x)
      labels += label(observer, painter, canvas.centre(x, y), canvas.scale().pixels, {region.left + x, region.top + y},
                      tiles.pixels[x + y * tiles.width]);
  }
  return svg_document(canvas.width(), canvas.height(), program.name, tile_paths(tiles, canvas) + labels + "</g>\n");
}

}  // namespace gridrule::picture
