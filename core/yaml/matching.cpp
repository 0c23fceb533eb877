#include "core/yaml/matching.hpp"

#include <algorithm>
#include <map>
#include <string_view>

namespace tenon::yaml {
namespace {

std::size_t fingerprint(const Node& node) {
  std::size_t hash = std::hash<std::string>{}(node.text);
  for (const Node& item : node.items) hash = hash * 31 + fingerprint(item);
  for (const Entry& entry : node.entries)
    hash = (hash * 31 + fingerprint(entry.key)) * 31 + fingerprint(entry.value);
  return hash;
}

struct Matcher {
  Matcher(std::size_t oldCount, std::size_t newCount) : matches(newCount), taken(oldCount) {}

  bool isFree(std::size_t old) const { return old < taken.size() && !taken[old]; }

  void pair(std::size_t now, std::size_t old) {
    matches[now] = old;
    taken[old] = true;
  }

  // Among equal keys, first goes with first.
  template <class Child, class KeyOf>
  void pairBy(const std::vector<Child>& old, const std::vector<Child>& now, KeyOf keyOf) {
    std::multimap<decltype(keyOf(old.front())), std::size_t> free;
    for (std::size_t i = 0; i < old.size(); ++i)
      if (isFree(i)) free.emplace(keyOf(old[i]), i);
    for (std::size_t i = 0; i < now.size() && !free.empty(); ++i) {
      if (matches[i]) continue;
      const auto key = keyOf(now[i]);
      if (const auto found = free.lower_bound(key); found != free.end() && found->first == key) {
        pair(i, found->second);
        free.erase(found);
      }
    }
  }

  Matches matches;
  std::vector<bool> taken;
};

}  // namespace

Matches matchItems(const Node& old, const Node& now) {
  Matcher matcher(old.items.size(), now.items.size());
  matcher.pairBy(old.items, now.items,
                 [](const Node& item) { return std::pair(item.range.begin, item.range.end); });
  // A value that changes to equal its neighbour has not moved.
  if (old.items.size() == now.items.size())
    for (std::size_t i = 0; i < now.items.size(); ++i)
      if (!matcher.matches[i] && matcher.isFree(i) && sameValue(old.items[i], now.items[i]))
        matcher.pair(i, i);
  matcher.pairBy(old.items, now.items, fingerprint);
  std::size_t next = 0;
  for (std::size_t i = 0; i < now.items.size(); ++i) {
    if (!matcher.matches[i] && matcher.isFree(next) && !now.items[i].hasExcerpt()) matcher.pair(i, next);
    if (const auto match = matcher.matches[i]) next = *match + 1;
  }
  return std::move(matcher.matches);
}

Matches matchEntries(const Node& old, const Node& now) {
  Matcher matcher(old.entries.size(), now.entries.size());
  matcher.pairBy(old.entries, now.entries,
                 [](const Entry& entry) { return std::string_view(entry.key.text); });
  for (std::size_t i = 0; i < now.entries.size(); ++i)
    if (!matcher.matches[i] && matcher.isFree(i) && sameValue(old.entries[i].value, now.entries[i].value))
      matcher.pair(i, i);
  return std::move(matcher.matches);
}

}  // namespace tenon::yaml
