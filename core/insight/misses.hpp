// Why keys miss: each cause, and each pair of causes, is tried and its gain measured.
#pragma once

#include "core/insight/key_match.hpp"

namespace tenon {

/// `stage` names the key fields. The greatest gain comes first.
std::vector<Miss> findStageMisses(const KeyMatch& match, const JoinOutline::Stage& stage,
                                  std::size_t stageIndex, const Workers& workers);

/// For all stages, on all rows.
std::vector<Miss> findJoinMisses(Runner& runner, StepId join);

}  // namespace tenon
