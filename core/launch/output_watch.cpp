#include "core/launch/output_watch.hpp"

namespace tenon {
namespace {

std::optional<platform::FileStamp> stampIfThere(const std::filesystem::path& path) {
  try {
    if (!std::filesystem::is_regular_file(path)) return std::nullopt;
    return platform::File::openToRead(path).stamp();
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<std::string> dataPaths(const Document& pipeline, Category category) {
  std::vector<std::string> paths;
  for (const Step& step : pipeline.steps) {
    const TransformSpec* spec = findSpec(step.type);
    const std::string_view path = step.config->textOf("path");
    if (spec != nullptr && spec->category == category && !path.empty()) paths.emplace_back(path);
  }
  return paths;
}

OutputWatch::OutputWatch(const Document& pipeline, const std::filesystem::path& folder) {
  for (const std::string& path : dataPaths(pipeline, Category::Write)) {
    if (isRemote(path))
      remote_.push_back(path);
    else
      local_.push_back({folder / path, stampIfThere(folder / path)});
  }
  earlierTemporaries_ = temporaries();
}

std::vector<std::string> OutputWatch::written() const {
  std::vector<std::string> paths;
  for (const Output& output : local_)
    if (stampIfThere(output.path) != output.stamp) paths.push_back(output.path);
  paths.append_range(remote_);
  return paths;
}

void OutputWatch::removeLeftovers() const {
  std::error_code ignored;
  for (const std::filesystem::path& folder : temporaries())
    if (!earlierTemporaries_.contains(folder)) std::filesystem::remove_all(folder, ignored);
}

std::set<std::filesystem::path> OutputWatch::temporaries() const {
  std::set<std::filesystem::path> found;
  std::error_code ignored;
  for (const Output& output : local_) {
    const std::string prefix = "beam-temp-" + output.path.filename().string() + '-';
    for (const auto& entry :
         std::filesystem::directory_iterator(std::filesystem::absolute(output.path).parent_path(), ignored))
      if (entry.path().filename().string().starts_with(prefix)) found.insert(entry.path());
  }
  return found;
}

}  // namespace tenon
