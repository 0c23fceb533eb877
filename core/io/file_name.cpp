#include "core/io/file_name.hpp"

#include "core/base/ascii.hpp"

namespace tenon {
namespace {

// Drops the `-00000-of-00003` of a shard, or the end of a pattern that stands for it.
void dropShardSuffix(std::string& name) {
  constexpr std::string_view kNumber = "0123456789*?";
  const std::size_t of = name.rfind("-of-");
  if (of != std::string::npos && of > 0 && name.find_first_not_of(kNumber, of + 4) == std::string::npos) {
    const std::size_t dash = name.find_last_not_of(kNumber, of - 1);
    if (dash != std::string::npos && dash > 0 && name[dash] == '-') name.resize(dash);
  }
  if (const std::size_t last = name.find_last_not_of("-*?"); last != std::string::npos && name.ends_with('*'))
    name.resize(last + 1);
}

std::string takeExtension(std::string& name) {
  dropShardSuffix(name);
  const std::string extension = std::filesystem::path(name).extension().string();
  name.resize(name.size() - extension.size());
  return asciiLowered(extension);
}

}  // namespace

FileName::FileName(const std::filesystem::path& path)
    : stem(path.filename().string()), extension(takeExtension(stem)) {
  if (extension == ".gz" || extension == ".zst") {
    compression = extension == ".gz" ? Compression::Gzip : Compression::Zstd;
    extension = takeExtension(stem);
  }
  dropShardSuffix(stem);
}

}  // namespace tenon
