#include "core/io/piped_inputs.hpp"

#include <fstream>

#include "core/base/files.hpp"
#include "core/base/wording.hpp"

#include "core/io/text/compression.hpp"
#include "core/io/text/raw_lines.hpp"

namespace tenon {
namespace {

namespace fs = std::filesystem;

Failure unreadablePipe(const std::string& name) {
  return Failure(
      {.code = "unreadable-file",
       .message = "Cannot read '" + printable(name) + "': " + std::generic_category().message(errno) + ".",
       .remedy = "Save its contents to a file first."});
}

// Returns the first bytes.
std::string drainPipe(std::FILE* pipe, const std::string& name, const fs::path& copy,
                      const std::stop_token& stop) {
  std::ofstream file(copy, std::ios::binary);
  std::string start;
  std::string block(std::size_t{1} << 20U, '\0');
  while (std::feof(pipe) == 0) {
    const std::size_t size = std::fread(block.data(), 1, block.size(), pipe);
    if (stop.stop_requested()) throw Failure(cancelled());
    if (std::ferror(pipe) != 0) throw unreadablePipe(name);
    if (start.empty()) start = block.substr(0, size);
    if (!file.write(block.data(), static_cast<std::streamsize>(size)).flush())
      throw std::system_error(errno, std::generic_category());
  }
  return start;
}

// Text is JSON if it starts as an object or an array of them does, which no header of a CSV file would.
bool startsAsJson(const fs::path& file) {
  constexpr std::size_t kLineCount = 20;
  std::string top;
  try {
    for (const std::string& line : readRawLines(file, {}, kLineCount)) top += line;
  } catch (const Failure&) {
    return false;  // Its reader will say what is wrong.
  }
  std::erase_if(top, [](char c) { return c == ' ' || c == '\t'; });
  return top.starts_with("{\"") || top.starts_with("{}") || top.starts_with("[{") || top == "[]";
}

fs::path renamed(const fs::path& file, const std::string& name) {
  fs::rename(file, file.parent_path() / name);
  return file.parent_path() / name;
}

fs::path nameByContents(const fs::path& file, const std::string& stem, std::string_view start) {
  if (start.starts_with("PAR1")) return renamed(file, stem + ".parquet");
  if (start.starts_with("PK\3\4")) return renamed(file, stem + ".xlsx");
  const std::string packing(extensionOfPacking(start));
  const fs::path csv = renamed(file, stem + ".csv" + packing);
  return startsAsJson(csv) ? renamed(csv, stem + ".json" + packing) : csv;
}

}  // namespace

bool PipedInputs::isPipe(const std::string& path) {
  std::error_code ignored;
  return path == "-" || fs::is_fifo(path, ignored);
}

fs::path PipedInputs::folderForCopy() {
  if (!folder_) folder_.emplace(folderForCopies());
  fs::path own = folder_->path() / std::to_string(names_.size());
  fs::create_directory(own);
  return own;
}

Result<std::string> PipedInputs::copy(const std::string& path, const std::stop_token& stop) {
  const std::string name = path == "-" ? "stdin" : path;
  try {
    const auto close = [](std::FILE* file) { std::ignore = std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> opened(path == "-" ? nullptr
                                                                         : std::fopen(path.c_str(), "rbe"));
    if (stop.stop_requested()) throw Failure(cancelled());
    if (path != "-" && !opened) throw unreadablePipe(name);
    const fs::path file = folderForCopy() / fs::path(name).filename();
    copies_.push_back(platform::linkToUnnamedFile(file));
    const std::string start = drainPipe(opened ? opened.get() : stdin, name, file, stop);
    const FileName said(name);
    return names_.emplace_back(said.extension.empty() ? nameByContents(file, said.stem, start) : file, name)
        .first;
  } catch (const std::system_error& error) {
    return std::unexpected(noScratchSpace(name, error.code()).diagnostic);
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  }
}

Diagnostic PipedInputs::withOwnNames(Diagnostic problem) const {
  for (const auto& [copy, name] : names_) {
    if (problem.data && problem.data->file == copy) problem.data->file = name;
    for (std::string* text : {&problem.message, &problem.remedy})
      for (std::size_t at = text->find(copy); at != std::string::npos;
           at = text->find(copy, at + name.size()))
        text->replace(at, copy.size(), name);
  }
  return problem;
}

}  // namespace tenon
