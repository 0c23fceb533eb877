#include "core/io/input_files.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/character_classes.hpp"
#include "core/base/wording.hpp"

namespace tenon {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAnyShard = R"(-?????-of-?????)";
constexpr std::size_t kShardDigits = 5;

bool hasWildcard(std::string_view text) { return text.find_first_of("*?") != std::string_view::npos; }

// Only the last `*` is ever tried again, so no pattern takes long.
bool matchesName(std::string_view pattern, std::string_view name) {
  // Excel keeps `~$a.xlsx` beside a workbook that is open.
  for (const std::string_view hidden : {".", "~$"})
    if (name.starts_with(hidden) && !pattern.starts_with(hidden)) return false;
  const auto afterCharacter = [&](std::size_t at) {
    do ++at;
    while (at < name.size() && continuesCharacter(name[at]));
    return at;
  };
  std::size_t p = 0;
  std::optional<std::pair<std::size_t, std::size_t>> star;
  for (std::size_t n = 0; n < name.size();) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = {++p, n};
    } else if (p < pattern.size() && (pattern[p] == '?' || pattern[p] == name[n])) {
      n = pattern[p++] == '?' ? afterCharacter(n) : n + 1;
    } else if (star) {
      p = star->first;
      n = star->second = afterCharacter(star->second);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

// Such as `out-00001-of-00003.csv`.
struct ShardName {
  static std::optional<ShardName> of(const fs::path& file) {
    const std::string path = file.string();
    const std::size_t of = path.rfind("-of-");
    if (of == std::string::npos || of < path.size() - file.filename().string().size() + kShardDigits + 1)
      return std::nullopt;
    const std::size_t start = of - kShardDigits - 1;
    const std::string_view rest = std::string_view(path).substr(start);
    const auto fits = [](char c, char model) { return model == '?' ? isAsciiDigit(c) : c == model; };
    if (!std::ranges::equal(rest.substr(0, kAnyShard.size()), kAnyShard, fits)) return std::nullopt;
    return ShardName{path.substr(0, start), path.substr(start + kAnyShard.size()),
                     std::stoul(path.substr(start + 1, kShardDigits)),
                     std::stoul(path.substr(of + 4, kShardDigits))};
  }

  fs::path sibling(std::size_t other) const {
    const auto padded = [](std::size_t value) { return std::to_string(value + 100'000).substr(1); };
    return before + '-' + padded(other) + "-of-" + padded(count) + after;
  }

  std::string before;
  std::string after;
  std::size_t number = 0;
  std::size_t count = 0;
};

}  // namespace

fs::path resolvedPath(const fs::path& path) {
  std::error_code error;
  const fs::path full = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, error), error);
  return error ? path : full;
}

InputFiles::InputFiles(const fs::path& base, const std::string& written)
    : named(base / written), files{named} {
  std::error_code error;
  if (fs::status(named, error).type() != fs::file_type::not_found) return;
  if (written.contains("**"))
    fault = {.code = "bad-pattern",
             .message = "'**' is not supported in a path.",
             .remedy = "Write a '*' for each level of folders, as in data/*/*.csv."};
  else if (hasWildcard(written))
    expand(base, written);
  else
    findShards(base, written);
  if (!fault && files.empty())
    fault = {.code = "missing-file",
             .message = "No file matches '" + printable(named.string()) + "'.",
             .remedy = "Check the pattern: '*' stands for any part of one name, and '?' for one character."};
  if (!fault && !patternNames_.empty()) checkShards();
}

void InputFiles::expand(const fs::path& base, const fs::path& pattern) {
  patternRoot_ = base;
  patternNames_.clear();
  for (const fs::path& name : pattern) {
    if (patternNames_.empty() && !hasWildcard(name.string()))
      patternRoot_ /= name;
    else
      patternNames_.push_back(name.string());
  }
  files = {patternRoot_};
  folders.clear();
  for (const std::string& name : patternNames_) {
    const bool wantsFolders = &name != &patternNames_.back();
    for (const fs::path& folder : std::exchange(files, {})) {
      folders.push_back(folder.empty() ? "." : folder);
      std::error_code error;
      std::error_code ignored;
      for (const fs::directory_entry& entry : fs::directory_iterator(folders.back(), error))
        if (matchesName(name, entry.path().filename().string()) &&
            entry.is_directory(ignored) == wantsFolders)
          files.push_back(folder / entry.path().filename());
      if (error && error != std::errc::no_such_file_or_directory)
        fault = {.code = "unreadable-file",
                 .message = "Cannot list '" + printable(folder.string()) + "': " + error.message() + ".",
                 .remedy = "Check the folder's permissions."};
    }
  }
  std::ranges::sort(files, {}, &fs::path::native);
}

// Beam puts the shard's number at the end of the name, or before a suffix that the writer was given.
void InputFiles::findShards(const fs::path& base, const fs::path& written) {
  const std::string name = written.filename().string();
  for (std::size_t at = name.size(); at > 0 && at != std::string::npos; at = name.rfind('.', at - 1)) {
    const fs::path pattern = written.parent_path() / std::string(name).insert(at, kAnyShard);
    expand(base, pattern);
    fault.reset();
    if (files.empty()) continue;
    shardPattern = pattern.string();
    return;
  }
  files = {named};
  patternNames_.clear();
}

// A pattern may choose some shards on purpose, so one is missed only if the pattern would match it.
void InputFiles::checkShards() {
  std::map<std::pair<std::string, std::string>, ShardName> firsts;
  for (const fs::path& file : files) {
    const auto shard = ShardName::of(file);
    if (!shard) continue;
    const ShardName& first = firsts.try_emplace({shard->before, shard->after}, *shard).first->second;
    if (first.count == shard->count) continue;
    fault = {.code = "mixed-shards",
             .message = quote(file.filename().string()) + " and " +
                        quote(first.sibling(first.number).filename().string()) +
                        " are shards of two different runs.",
             .remedy = "Remove those of the older run.",
             .data = Location{file.string()}};
    return;
  }
  for (const ShardName& first : std::views::values(firsts)) {
    // Other tools count their shards from 1.
    const bool startsAtOne =
        std::ranges::binary_search(files, first.sibling(first.count).native(), {}, &fs::path::native);
    for (std::size_t number = startsAtOne ? 1 : 0; number < first.count; ++number) {
      const fs::path file = first.sibling(number);
      if (std::ranges::binary_search(files, file.native(), {}, &fs::path::native) ||
          !matchesName(patternNames_.back(), file.filename().string()))
        continue;
      fault = {
          .code = "missing-shard",
          .message = "The shard '" + printable(file.string()) + "' is missing.",
          .remedy = "Fetch all " + countOf(first.count, "shard") + ", or wait for the run that writes them."};
      return;
    }
  }
}

bool InputFiles::wouldInclude(const fs::path& path) const {
  if (named.empty()) return false;
  const fs::path target = resolvedPath(path);
  if (target == resolvedPath(named)) return true;
  if (patternNames_.empty()) return false;
  const auto isMatched = [&](const fs::path& full) {
    return std::ranges::equal(
        patternNames_, full.lexically_relative(resolvedPath(patternRoot_)),
        [](const std::string& pattern, const fs::path& name) { return matchesName(pattern, name.string()); });
  };
  std::error_code ignored;
  if (isMatched(resolvedPath(path.parent_path()) / path.filename()) || isMatched(target)) return true;
  return fs::exists(target, ignored) && std::ranges::any_of(files, [&](const fs::path& file) {
           return fs::equivalent(file, target, ignored);
         });
}

}  // namespace tenon
