#include "core/yaml/merge_keys.hpp"

#include <string>
#include <unordered_map>

namespace tenon::yaml {

std::vector<Entry> mergeEntries(const Node& sources, std::vector<Entry> own) {
  std::vector<Entry> entries;
  std::unordered_map<std::string, std::size_t> places;
  const auto add = [&](Entry entry) {
    const auto [place, isNew] = places.emplace(entry.key.text, entries.size());
    if (isNew) entries.emplace_back();
    entries[place->second] = std::move(entry);
  };
  const auto addMap = [&](const Node& map) {
    for (const Entry& entry : map.entries) add({entry.key, entry.value, true});
  };
  addMap(sources);
  for (std::size_t i = sources.items.size(); i-- > 0;) addMap(sources.items[i]);
  for (Entry& entry : own) add(std::move(entry));
  return entries;
}

void forgetSharing(Node& node) {
  node.anchor.clear();
  node.merge.clear();
  for (Entry& entry : node.entries) entry.merged = false;
}

}  // namespace tenon::yaml
