#include "runtime/studio/requests/camera.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gridrule::studio {
namespace {

using picture::blocks_in;
using picture::Region;

constexpr Word most_pixels = 1 << 22;
constexpr Word most_labelled_cells = 0xffff;
// A trail keeps so many rows, or so many cells if that is less.
constexpr Word most_trail_rows = 2048;
constexpr Word most_trail_cells = 1 << 22;

Word round_down(Word number, Word unit) { return number - (number % unit + unit) % unit; }

// Blocks keep their places as the view moves, so that the picture does not shimmer.
Region aligned(const Region& region, Word block) {
  const Word left = round_down(region.left, block);
  const Word top = round_down(region.top, block);
  return {left, top, blocks_in(region.left + region.width - left, block) * block,
          blocks_in(region.top + region.height - top, block) * block};
}

std::string rgba_of(const picture::Image& image) {
  std::string bytes(image.pixels.size() * 4, '\xff');
  char* next = bytes.data();
  for (const picture::Colour colour : image.pixels) {
    const picture::Rgb rgb = picture::rgb_of(colour);
    for (const std::uint8_t channel : rgb) *next++ = static_cast<char>(channel);
    ++next;
  }
  return bytes;
}

}  // namespace

View read_view(const Data& data) {
  const auto whole = [&](std::string_view key, Word least) { return whole_of(part(data, key), least, farthest_cell); };
  return {{whole("left", -farthest_cell), whole("top", -farthest_cell), whole("width", 0), whole("height", 0)},
          whole("block", 1),
          truth_part(data, "labels")};
}

Mapping region_data(const Region& region) {
  Mapping data;
  data.add("left", whole_data(region.left)).add("top", whole_data(region.top));
  data.add("width", whole_data(region.width)).add("height", whole_data(region.height));
  return data;
}

Camera::Camera(const Playback& playback)
    : painter_(playback.painter()), has_trail_(has_trail(playback.program().grid)) {}

void Camera::extend_trail(Observer& observer) {
  if (!has_trail_) return;
  std::vector<picture::Colour> row = painter_.paint(observer, picture::whole_grid(observer.program())).pixels;
  const Word most_rows = std::min(most_trail_rows, most_trail_cells / std::ssize(row));
  const Word earlier_rows = observer.step() - first_trail_step_;
  trail_.resize(earlier_rows >= 0 && earlier_rows <= std::ssize(trail_) ? earlier_rows : 0);
  trail_.push_back(std::move(row));
  if (std::ssize(trail_) > most_rows) trail_.pop_front();
  first_trail_step_ = observer.step() + 1 - std::ssize(trail_);
}

Region Camera::bounds(const Observer& observer) const {
  if (has_trail_) return {0, first_trail_step_, observer.program().grid.width, std::ssize(trail_)};
  return observer.bounds();
}

picture::Image Camera::paint_trail(const Region& region, Word block) const {
  picture::Image image{blocks_in(region.width, block), blocks_in(region.height, block)};
  picture::Averages averages(image.width);
  for (Word y = 0; y < region.height; ++y) {
    const std::vector<picture::Colour>& row = trail_[region.top + y - first_trail_step_];
    for (Word x = 0; x < region.width; ++x) averages.add(x / block, row[region.left + x]);
    if ((y + 1) % block == 0 || y + 1 == region.height) averages.move_into(image.pixels);
  }
  return image;
}

Data Camera::add_labels(Observer& observer, const Region& region, picture::Image& image, std::string& indices) const {
  std::map<std::pair<std::string, picture::Colour>, std::size_t> numbers;
  std::vector<Data> labels;
  for (Word index = 0; index < std::ssize(image.pixels); ++index) {
    const Cell cell{region.left + index % region.width, region.top + index / region.width};
    const picture::Label label = picture::label_at(observer, painter_, cell, image.pixels[index]);
    const std::size_t number =
        label.text.empty() ? 0 : numbers.try_emplace({label.text, label.ink}, labels.size() + 1).first->second;
    if (number > labels.size()) {
      labels.push_back(
          Mapping().add("text", text_data(label.text)).add("ink", text_data(ir::colour_text(label.ink))).finish());
    }
    indices += {static_cast<char>(number), static_cast<char>(number >> 8)};
  }
  if (labels.empty()) indices.clear();
  return list_data(std::move(labels));
}

Message Camera::take_picture(Observer& observer, const View& view) const {
  const Region asked = aligned(view.region, view.block);
  const Region region = observer.program().grid.open ? asked : overlap(asked, bounds(observer));
  if (region.empty()) return {null_data()};
  if (blocks_in(region.width, view.block) > most_pixels / blocks_in(region.height, view.block))
    refuse({}, "the view has too many pixels", "zoom in");
  picture::Image image = has_trail_ ? paint_trail(region, view.block)
                                    : painter_.paint(observer, region, view.block, picture::Effort::quick);
  const bool labelled =
      view.labels && view.block == 1 && !has_trail_ && std::ssize(image.pixels) <= most_labelled_cells;
  std::string indices;
  Mapping head = region_data(region);
  head.add("block", whole_data(view.block))
      .add("columns", whole_data(image.width))
      .add("rows", whole_data(image.height))
      .add("labels", labelled ? add_labels(observer, region, image, indices) : list_data({}));
  return {head.finish(), rgba_of(image) + indices};
}

}  // namespace gridrule::studio
