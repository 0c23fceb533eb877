#include "core/yaml/children.hpp"

#include <algorithm>

#include "core/yaml/matching.hpp"
#include "core/yaml/merge_keys.hpp"

namespace tenon::yaml {
namespace {

std::size_t keyOffset(const Child& child) { return child.key->range.begin; }

std::vector<Child> writtenChildren(const Node& old) {
  std::vector<Child> children;
  for (const Node& item : old.items) children.push_back({.value = &item});
  for (const Entry& entry : old.entries)
    if (!entry.merged) children.push_back({&entry.key, &entry.value});
  for (const Entry& entry : old.merge) children.push_back({&entry.key, &entry.value});
  if (!old.merge.empty()) std::ranges::sort(children, {}, keyOffset);
  return children;
}

std::size_t writtenPlace(const std::vector<Child>& written, const Entry& entry) {
  return static_cast<std::size_t>(std::ranges::lower_bound(written, entry.key.range.begin, {}, keyOffset) -
                                  written.begin());
}

// `all` has every entry of the new map. Nothing, if the `<<` would bring a key too many or upset the order of
// the keys that were there before.
std::optional<std::vector<Child>> besideMerge(const std::vector<Child>& all, const Matches& matches,
                                              const Child& merge) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < all.size(); ++i) places.emplace(all[i].key->text, i);
  std::vector<bool> inherited(all.size());
  std::vector<bool> met(all.size());
  std::vector<std::size_t> orderWhenRead;
  const auto meet = [&](std::size_t place) {
    if (!met[place] && matches[place]) orderWhenRead.push_back(place);
    met[place] = true;
  };
  for (const Entry& entry : mergeEntries(*merge.value)) {
    const auto found = places.find(entry.key.text);
    if (found == places.end()) return std::nullopt;
    const std::size_t place = found->second;
    meet(place);
    inherited[place] = !all[place].old && sameValue(entry.value, *all[place].value);
  }
  std::vector<Child> wanted = {merge};
  for (std::size_t i = 0; i < all.size(); ++i)
    if (!inherited[i]) wanted.push_back(all[i]);
  std::ranges::stable_sort(wanted, {}, [](const Child& child) { return child.old.value_or(SIZE_MAX); });
  for (const Child& child : wanted)
    if (child.key != merge.key) meet(places[child.key->text]);
  if (!std::ranges::is_sorted(orderWhenRead)) return std::nullopt;
  return wanted;
}

std::vector<Child> wantedEntries(const Node& old, const Node& now, const std::vector<Child>& written,
                                 Anchors& anchors) {
  const Matches matches = matchEntries(old, now);
  std::vector<Child> all;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    Child& child = all.emplace_back(&now.entries[i].key, &now.entries[i].value);
    if (const auto match = matches[i]; match && !old.entries[*match].merged)
      child.old = writtenPlace(written, old.entries[*match]);
  }
  if (old.merge.empty()) return all;
  const Entry& merge = old.merge.front();
  const std::size_t place = writtenPlace(written, merge);
  if (const Node* sources = anchors.resolveMerge(merge.value))
    if (auto wanted = besideMerge(all, matches, {&merge.key, sources, place})) return *std::move(wanted);
  // The first entry to be written out takes over the line of the `<<`, with its comment.
  const auto first = std::ranges::find_if(all, [](const Child& child) { return !child.old; });
  if (first != all.end()) first->old = place;
  return all;
}

std::vector<Child> wantedItems(const Node& old, const Node& now) {
  std::vector<Child> wanted;
  const Matches matches = matchItems(old, now);
  for (std::size_t i = 0; i < matches.size(); ++i)
    wanted.push_back({.value = &now.items[i], .old = matches[i]});
  return wanted;
}

}  // namespace

const Node* Anchors::find(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : found->second;
}

const Node* Anchors::resolveMerge(const Node& sources) {
  if (sources.style == Style::Alias) return find(sources.anchor);
  if (sources.kind == Kind::Map) return &sources;
  Node list = Node::ofList({});
  for (const Node& item : sources.items) {
    const Node* map = resolveMerge(item);
    if (map == nullptr) return nullptr;
    list.items.emplace_back(*map).range = item.range;
  }
  return &resolved_.emplace_back(std::move(list));
}

Children planChildren(const Node& old, const Node& now, Anchors& anchors) {
  Children children{.written = writtenChildren(old)};
  children.wanted =
      old.kind == Kind::Map ? wantedEntries(old, now, children.written, anchors) : wantedItems(old, now);
  children.removed.assign(children.written.size(), true);
  for (const Child& child : children.wanted)
    if (child.old) children.removed[*child.old] = false;
  return children;
}

}  // namespace tenon::yaml
