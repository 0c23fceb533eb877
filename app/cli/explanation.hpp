// All that `tenon explain` says of one Join, and its two forms.
#pragma once

#include "core/engine/join_advisor.hpp"

namespace tenon::cli {

struct Explanation {
  const Step& step;
  std::optional<JoinInsight> insight;  ///< Nothing if the Join cannot run, as when it has no keys yet.
  std::optional<std::uint64_t> rowsInWindows;  ///< All that is known of a Join in windows.
  std::vector<Miss> misses;
  std::vector<ExpectationResult> expectations;  ///< The saved ones.
  std::vector<KeySuggestion> suggestions;

  const std::string& alias(std::size_t input) const { return step.inputs[input].alias; }
};

std::string explanationAsText(const Explanation& explanation);
std::string explanationAsJson(const Explanation& explanation);

}  // namespace tenon::cli
