// In which order a Join takes its inputs, and of what kind each stage is, as Beam 2.79 decides them.
#pragma once

#include <span>

#include "core/transforms/step_report.hpp"

namespace tenon {

struct JoinLink {
  const JoinKey* joined = nullptr;
  const JoinKey* added = nullptr;
};

struct OrderedStage {
  std::size_t input = 0;
  JoinKind kind = JoinKind::Inner;
  std::vector<JoinLink> links;  ///< They point into the config.
};

/// Starts with the first of `preference`, then always adds the earliest one that has a link to those already
/// joined. Inputs that no link reaches are left out.
std::vector<OrderedStage> orderJoin(const JoinConfig& config, std::span<const std::size_t> preference);

/// `first`, then the input that each stage adds.
std::vector<std::size_t> runOrder(std::size_t first, const std::vector<OrderedStage>& stages);

/// The inputs as `equalities` first names them, which Beam's manual gives as the order of the join.
std::vector<std::size_t> orderOfEqualities(const JoinConfig& config);

/// Whether some data would keep other rows under the one order of preference than under the other.
bool keepDifferentRows(const JoinConfig& config, std::span<const std::size_t> a,
                       std::span<const std::size_t> b);

inline bool keepsJoined(JoinKind kind) { return kind == JoinKind::Left || kind == JoinKind::Outer; }
inline bool keepsAdded(JoinKind kind) { return kind == JoinKind::Right || kind == JoinKind::Outer; }

}  // namespace tenon
