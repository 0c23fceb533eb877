#include "core/engine/candidates.hpp"

#include "core/base/ascii.hpp"

namespace tenon {

Candidates columnCandidates(const Schema& schema) {
  Candidates candidates;
  for (const Field& field : schema)
    candidates.push_back({field.name, field.name, std::string(typeName(field.type))});
  return candidates;
}

Candidates suitedTo(std::string_view typed, const Candidates& all) {
  const std::string wanted = asciiLowered(typed);
  Candidates suited;
  Candidates holding;
  for (const Candidate& candidate : all) {
    const std::string label = asciiLowered(candidate.label);
    if (label.starts_with(wanted))
      suited.insert(candidate.label == typed ? suited.begin() : suited.end(), candidate);
    else if (wanted.size() > 2 && label.contains(wanted))
      holding.push_back(candidate);
  }
  suited.insert(suited.end(), holding.begin(), holding.end());
  return suited;
}

}  // namespace tenon
