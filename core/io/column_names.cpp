#include "core/io/column_names.hpp"

#include <map>
#include <unordered_set>

namespace tenon {

std::vector<std::string> usableColumnNames(std::vector<std::string> names) {
  for (std::string& name : names)
    name.erase(name.find_last_not_of(" \t") + 1).erase(0, name.find_first_not_of(" \t"));
  const std::unordered_set<std::string> written(names.begin(), names.end());
  std::unordered_set<std::string> taken;
  std::map<std::string, std::size_t> repeats;
  for (std::size_t c = 0; c < names.size(); ++c) {
    const std::string stem = names[c].empty() ? "column_" + std::to_string(c + 1) : names[c];
    std::string name = stem;
    while (taken.contains(name) || (name != names[c] && written.contains(name)))
      name = stem + '_' + std::to_string(++repeats[stem] + 1);
    names[c] = *taken.insert(name).first;
  }
  return names;
}

}  // namespace tenon
