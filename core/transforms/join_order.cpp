#include "core/transforms/join_order.hpp"

#include <algorithm>

namespace tenon {
namespace {

// Past this many inputs there are too many cases to try, and another order is taken to matter.
constexpr std::size_t kMostInputsToTry = 10;

std::vector<JoinLink> linksTo(const JoinConfig& config, const std::vector<bool>& joined, std::size_t input) {
  std::vector<JoinLink> links;
  for (const std::vector<JoinKey>& equality : config.equalities) {
    const JoinKey& hub = equality[0];
    for (const JoinKey& spoke : std::span(equality).subspan(1)) {
      if (joined[hub.input] && spoke.input == input) links.push_back({&hub, &spoke});
      if (joined[spoke.input] && hub.input == input) links.push_back({&spoke, &hub});
    }
  }
  return links;
}

JoinKind stageKind(const JoinConfig& config, const std::vector<bool>& joined, std::size_t input) {
  if (config.outer.empty()) return config.kind;
  const bool keepsSoFar =
      std::ranges::any_of(config.outer, [&](std::size_t listed) { return joined[listed]; });
  if (std::ranges::contains(config.outer, input)) return keepsSoFar ? JoinKind::Outer : JoinKind::Right;
  return keepsSoFar ? JoinKind::Left : JoinKind::Inner;
}

// Joins tables of at most one row, all with the same key. `present` and each result are sets of inputs.
std::vector<unsigned> joinOneKey(std::size_t first, const std::vector<OrderedStage>& stages,
                                 unsigned present) {
  std::vector<unsigned> rows;
  if ((present >> first & 1U) != 0) rows.push_back(1U << first);
  for (const OrderedStage& stage : stages) {
    const unsigned added = present & (1U << stage.input);
    unsigned linked = 0;
    for (const JoinLink& link : stage.links) linked |= 1U << link.joined->input;
    bool isMatched = false;
    std::vector<unsigned> next;
    for (const unsigned row : rows) {
      const bool matches = added != 0 && (row & linked) == linked;
      isMatched |= matches;
      if (matches || keepsJoined(stage.kind)) next.push_back(matches ? row | added : row);
    }
    if (added != 0 && !isMatched && keepsAdded(stage.kind)) next.push_back(added);
    rows = std::move(next);
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

std::vector<OrderedStage> orderJoin(const JoinConfig& config, std::span<const std::size_t> preference) {
  std::vector<bool> joined(preference.size());
  joined[preference[0]] = true;
  std::vector<OrderedStage> stages;
  for (auto input = preference.begin(); input != preference.end();) {
    std::vector<JoinLink> links = joined[*input] ? std::vector<JoinLink>() : linksTo(config, joined, *input);
    if (links.empty()) {
      ++input;
      continue;
    }
    stages.push_back({*input, stageKind(config, joined, *input), std::move(links)});
    joined[*input] = true;
    input = preference.begin();
  }
  return stages;
}

std::vector<std::size_t> runOrder(std::size_t first, const std::vector<OrderedStage>& stages) {
  std::vector<std::size_t> order{first};
  for (const OrderedStage& stage : stages) order.push_back(stage.input);
  return order;
}

std::vector<std::size_t> orderOfEqualities(const JoinConfig& config) {
  std::vector<std::size_t> order;
  for (const std::vector<JoinKey>& equality : config.equalities)
    for (const JoinKey& key : equality)
      if (!std::ranges::contains(order, key.input)) order.push_back(key.input);
  return order;
}

bool keepDifferentRows(const JoinConfig& config, std::span<const std::size_t> a,
                       std::span<const std::size_t> b) {
  if (config.outer.empty() && config.kind == JoinKind::Inner) return false;
  const std::vector<OrderedStage> stagesA = orderJoin(config, a);
  const std::vector<OrderedStage> stagesB = orderJoin(config, b);
  if (std::ranges::equal(stagesA, stagesB, {}, &OrderedStage::input, &OrderedStage::input)) return false;
  if (a.size() > kMostInputsToTry) return true;
  for (unsigned present = 1; present < 1U << a.size(); ++present)
    if (joinOneKey(a[0], stagesA, present) != joinOneKey(b[0], stagesB, present)) return true;
  return false;
}

}  // namespace tenon
