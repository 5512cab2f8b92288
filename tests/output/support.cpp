#include "tests/output/support.hpp"

#include <fcntl.h>
#include <gif_lib.h>
#include <png.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <memory>
#include <set>
#include <sstream>

#include "dsl/source/diagnostic.hpp"

namespace gridrule::testing {
namespace {

namespace fs = std::filesystem;

constexpr unsigned most_seconds = 120;  // Then a run that a failed test left behind ends by itself.

std::string contents(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void draw(const SavedImage& frame, int transparent, picture::Image& screen) {
  const GifImageDesc& place = frame.ImageDesc;
  for (int y = 0; y < place.Height; ++y) {
    for (int x = 0; x < place.Width; ++x) {
      const int index = frame.RasterBits[x + y * place.Width];
      if (index == transparent) continue;
      const GifColorType colour = place.ColorMap->Colors[index];
      screen.pixels[place.Left + x + (place.Top + y) * screen.width] =
          colour.Red << 16 | colour.Green << 8 | colour.Blue;
    }
  }
}

}  // namespace

Folder::Folder() {
  std::string pattern = fs::temp_directory_path() / "gridrule-output-XXXXXX";
  ensure(mkdtemp(pattern.data()) != nullptr, "a temporary folder can be made");
  root_ = pattern;
  fs::create_directory(*this / "");
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Folder::write(const std::string& name, const std::string& text) const { std::ofstream(*this / name) << text; }

std::string Folder::read(const std::string& name) const { return contents(*this / name); }

std::vector<std::string> Folder::lines(const std::string& name) const {
  std::ifstream file(*this / name);
  std::vector<std::string> all;
  for (std::string line; std::getline(file, line);) all.push_back(line);
  return all;
}

std::string Folder::names() const {
  std::set<std::string> sorted;
  for (const auto& entry : fs::directory_iterator(*this / "")) sorted.insert(entry.path().filename());
  std::string all;
  for (const std::string& name : sorted) all += (all.empty() ? "" : " ") + name;
  return all;
}

pid_t Folder::start(const std::string& words, const std::function<void()>& prepare) const {
  std::istringstream line("gridrule run " + words);
  std::vector<std::string> arguments(std::istream_iterator<std::string>(line), {});
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  const pid_t process = fork();
  ensure(process >= 0, "a process can be made");
  if (process > 0) return process;
  fs::current_path(*this / "");
  dup2(creat("../output", 0600), STDOUT_FILENO);
  dup2(creat("../errors", 0600), STDERR_FILENO);
  if (prepare) prepare();
  alarm(most_seconds);
  execv(GRIDRULE_PROGRAM, pointers.data());
  _exit(127);
}

Outcome Folder::wait(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), contents(root_ / "output"),
          contents(root_ / "errors")};
}

bool Folder::sees_part_of(const std::string& name) const {
  const auto is_growing = [&](const fs::directory_entry& entry) {
    std::error_code gone;
    return entry.path().extension() == ".part" && entry.path().stem().stem() == name && entry.file_size(gone) > 0 &&
           !gone;
  };
  return sees([&] { return std::any_of(fs::directory_iterator(*this / ""), {}, is_growing); });
}

bool sees(const std::function<bool()>& condition) {
  for (unsigned milliseconds = 0; milliseconds < most_seconds * 1000; ++milliseconds, usleep(1000)) {
    if (condition()) return true;
  }
  return false;
}

picture::Image read_png(const fs::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  ensure(png_image_begin_read_from_file(&png, path.c_str()) != 0, "the file is a PNG");
  png.format = PNG_FORMAT_RGB;
  std::vector<picture::Rgb> pixels(std::size_t{png.width} * png.height);
  ensure(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) != 0, "the PNG is whole");
  picture::Image image{png.width, png.height};
  for (const auto& [red, green, blue] : pixels) image.pixels.push_back(red << 16 | green << 8 | blue);
  return image;
}

Animation read_gif(const fs::path& path) {
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpenFileName(path.c_str(), nullptr), close);
  ensure(gif && DGifSlurp(gif.get()) == GIF_OK, "the file is a whole GIF");
  picture::Image screen{gif->SWidth, gif->SHeight};
  screen.pixels.resize(screen.width * screen.height);
  Animation animation;
  for (int frame = 0; frame < gif->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), frame, &control);
    draw(gif->SavedImages[frame], control.TransparentColor, screen);
    animation.frames.push_back(screen);
    animation.hundredths += control.DelayTime;
  }
  return animation;
}

}  // namespace gridrule::testing
