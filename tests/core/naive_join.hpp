// Beam's Join by nested loops, sharing no code with the engine.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace tenon::test {

using NaiveRow = std::vector<std::optional<int>>;

struct NaiveKey {
  std::size_t input;
  std::size_t column;
};

struct NaiveJoin {
  std::vector<std::vector<NaiveRow>> inputs;
  std::vector<std::vector<NaiveKey>> equalities;
  std::string word;  ///< Used if `outer` is empty.
  std::set<std::size_t> outer;
};

/// For each input, its row in this result, or null.
using NaiveMatch = std::vector<const NaiveRow*>;

inline std::vector<std::pair<NaiveKey, NaiveKey>> naiveLinks(const NaiveJoin& join,
                                                             const std::set<std::size_t>& joined,
                                                             std::size_t input) {
  std::vector<std::pair<NaiveKey, NaiveKey>> links;
  for (const auto& keys : join.equalities) {
    for (std::size_t k = 1; k < keys.size(); ++k) {
      if (joined.contains(keys[0].input) && keys[k].input == input) links.emplace_back(keys[0], keys[k]);
      if (joined.contains(keys[k].input) && keys[0].input == input) links.emplace_back(keys[k], keys[0]);
    }
  }
  return links;
}

inline std::vector<NaiveMatch> naiveStage(const NaiveJoin& join, const std::vector<NaiveMatch>& rows,
                                          const std::set<std::size_t>& joined, std::size_t input) {
  const bool isListed = std::ranges::any_of(joined, [&](std::size_t i) { return join.outer.contains(i); });
  const bool keepsLeft = join.outer.empty() ? join.word == "left" || join.word == "outer" : isListed;
  const bool keepsRight =
      join.outer.empty() ? join.word == "right" || join.word == "outer" : join.outer.contains(input);
  const auto links = naiveLinks(join, joined, input);
  std::vector<NaiveMatch> next;
  std::set<const NaiveRow*> used;
  for (const NaiveMatch& row : rows) {
    const std::size_t before = next.size();
    for (const NaiveRow& other : join.inputs[input]) {
      const auto holds = [&](const auto& link) {
        const auto& value = other[link.second.column];
        return row[link.first.input] != nullptr && value &&
               (*row[link.first.input])[link.first.column] == value;
      };
      if (!std::ranges::all_of(links, holds)) continue;
      next.emplace_back(row)[input] = &other;
      used.insert(&other);
    }
    if (keepsLeft && next.size() == before) next.push_back(row);
  }
  for (const NaiveRow& other : join.inputs[input])
    if (keepsRight && !used.contains(&other)) next.emplace_back(join.inputs.size())[input] = &other;
  return next;
}

inline std::vector<NaiveMatch> naiveJoin(const NaiveJoin& join) {
  std::vector<NaiveMatch> rows;
  for (const NaiveRow& row : join.inputs[0]) rows.emplace_back(join.inputs.size())[0] = &row;
  for (std::set<std::size_t> joined{0}; joined.size() < join.inputs.size();) {
    std::size_t input = 1;
    while (joined.contains(input) || naiveLinks(join, joined, input).empty()) ++input;
    rows = naiveStage(join, rows, joined, input);
    joined.insert(input);
  }
  return rows;
}

}  // namespace tenon::test
