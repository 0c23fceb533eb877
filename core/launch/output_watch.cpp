#include "core/launch/output_watch.hpp"

namespace tenon {
namespace {

constexpr const char* kTemporaryPrefix = "beam-temp-";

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
      local_.push_back(folder / path);
  }
  earlierStamps_ = stamps();
  earlierTemporaries_ = neighbours(kTemporaryPrefix);
}

std::vector<std::string> OutputWatch::written() const {
  std::vector<std::string> paths;
  for (const auto& [path, stamp] : stamps())
    if (const auto earlier = earlierStamps_.find(path);
        earlier == earlierStamps_.end() || earlier->second != stamp)
      paths.push_back(path);
  paths.append_range(remote_);
  return paths;
}

void OutputWatch::removeLeftovers() const {
  std::error_code ignored;
  for (const std::filesystem::path& folder : neighbours(kTemporaryPrefix))
    if (!earlierTemporaries_.contains(folder)) std::filesystem::remove_all(folder, ignored);
}

OutputWatch::Stamps OutputWatch::stamps() const {
  std::set<std::filesystem::path> paths = neighbours("");
  std::erase_if(paths,
                [](const std::filesystem::path& path) { return !path.filename().string().contains("-of-"); });
  paths.insert_range(local_);
  Stamps found;
  for (const std::filesystem::path& path : paths)
    if (const auto stamp = stampIfThere(path)) found.emplace(path, *stamp);
  return found;
}

std::set<std::filesystem::path> OutputWatch::neighbours(const std::string& before) const {
  std::set<std::filesystem::path> found;
  std::error_code ignored;
  for (const std::filesystem::path& output : local_) {
    const std::string prefix = before + output.filename().string() + '-';
    for (const auto& entry :
         std::filesystem::directory_iterator(std::filesystem::absolute(output).parent_path(), ignored))
      if (const auto name = entry.path().filename(); name.string().starts_with(prefix))
        found.insert(output.parent_path() / name);
  }
  return found;
}

}  // namespace tenon
