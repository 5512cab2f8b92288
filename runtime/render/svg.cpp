#include "runtime/render/svg.hpp"

#include <fmt/format.h>

#include <iterator>
#include <map>
#include <vector>

#include "dsl/source/text.hpp"
#include "runtime/render/label.hpp"
#include "runtime/render/overlay.hpp"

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

// In a square of that many pixels, turned about its centre.
std::string text_element(const Label& label, Point centre, double pixels, double facing = 0) {
  if (label.text.empty()) return {};
  const double size = pixels * 1.6 / std::max(display_width(label.text), 2);
  const double degrees = facing * 180 / std::numbers::pi;
  const std::string turn =
      facing != 0 ? fmt::format(" transform=\"rotate({:.1f} {:.2f} {:.2f})\"", degrees, centre.x, centre.y) : "";
  return fmt::format("<text x=\"{}\" y=\"{:.1f}\" font-size=\"{:.1f}\" fill=\"{}\"{}>{}</text>\n",
                     std::round(centre.x * 100) / 100, centre.y + size * 0.35, size, ir::colour_text(label.ink), turn,
                     xml_text(label.text));
}

std::string shape_element(const Figure& figure, const Viewport& viewport) {
  const Point centre = viewport.pixel_of(figure.centre);
  const double size = viewport.size_of(figure);
  const std::string colour = ir::colour_text(figure.colour);
  std::string corners;
  for (const Point corner : outline_of(figure.shape)) {
    const Point way = turned(corner, figure.facing, size);
    corners += fmt::format("{}{:.2f} {:.2f}", corners.empty() ? 'M' : 'L', centre.x + way.x, centre.y + way.y);
  }
  if (!corners.empty()) return fmt::format("<path fill=\"{}\" d=\"{}z\"/>\n", colour, corners);
  const double stroke = figure.shape == Shape::ring ? viewport.ring_stroke(size) : 0;
  const std::string paint = stroke > 0 ? fmt::format(R"(fill="none" stroke="{}" stroke-width="{:.2f}")", colour, stroke)
                                       : fmt::format(R"(fill="{}")", colour);
  return fmt::format("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"{:.2f}\" {}/>\n", centre.x, centre.y, (size - stroke) / 2,
                     paint);
}

std::string line_elements(Observer& observer, const Painter& painter, const Viewport& viewport) {
  std::string svg;
  for_each_line(observer, painter, viewport.sight(), [&](const Segment& line) {
    const Point start = viewport.pixel_of(line.start);
    const Point end = viewport.pixel_of({line.start.x + line.offset.x, line.start.y + line.offset.y});
    svg += fmt::format("<path stroke=\"{}\" d=\"M{:.2f} {:.2f}L{:.2f} {:.2f}\"/>\n", ir::colour_text(line.colour),
                       start.x, start.y, end.x, end.y);
  });
  if (svg.empty()) return svg;
  return fmt::format("<g stroke-width=\"{:.2f}\" stroke-linecap=\"round\">\n{}</g>\n", viewport.line_stroke(), svg);
}

std::string figure_elements(Observer& observer, const Painter& painter, const Viewport& viewport) {
  std::string svg;
  for_each_figure(observer, painter, viewport.sight(), [&](const Figure& figure) {
    const double size = viewport.size_of(figure);
    const bool is_legible = size >= smallest_labelled_tile;
    if (!figure.is_emoji || !is_legible) svg += shape_element(figure, viewport);
    if (!is_legible) return;
    const bool is_on_shape = !figure.is_emoji && figure.shape != Shape::ring;
    svg += text_element({figure.label, is_on_shape ? ink_on(figure.colour) : figure.colour},
                        viewport.pixel_of(figure.centre), size, figure.is_emoji ? figure.facing : 0);
  });
  return svg;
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
  const Word pixels = canvas.scale().pixels;
  std::string labels;
  for (Word y = 0; pixels >= smallest_labelled_tile && y < tiles.height; ++y) {
    for (Word x = 0; x < tiles.width; ++x) {
      const Label label =
          label_at(observer, painter, {region.left + x, region.top + y}, tiles.pixels[x + y * tiles.width]);
      labels += text_element(label, canvas.centre(x, y), static_cast<double>(pixels));
    }
  }
  const Viewport viewport = viewport_of(canvas, region, program.grid.wrap_x);
  labels += figure_elements(observer, painter, viewport);
  std::string body = tile_paths(tiles, canvas) + line_elements(observer, painter, viewport);
  if (pixels >= smallest_labelled_tile || !labels.empty()) body += "<g text-anchor=\"middle\">\n" + labels + "</g>\n";
  return svg_document(canvas.width(), canvas.height(), program.name, body);
}

}  // namespace gridrule::picture
