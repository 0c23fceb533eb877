#include "core/insight/key_score.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/base/ascii.hpp"

namespace tenon {
namespace {

// Letters and digits in lower case, so that `Order ID` is `order_id`.
std::string bareName(std::string_view name) {
  std::string bare;
  for (const char c : name)
    if (const auto byte = static_cast<unsigned char>(c); byte >= 0x80 || std::isalnum(byte) != 0)
      bare += asciiLower(c);
  return bare;
}

// Such a column contains any other small integers, by chance.
bool isDenseRange(const ColumnSketch& column) {
  return column.field.type == Type::Int &&
         column.distinctCount() >
             0.5 * (static_cast<double>(column.greatest) - static_cast<double>(column.least));
}

// From 0 to 1: whether `from` is named like `to`, or after its table, as `customer_id` is for `customers`.
double nameLikeness(const KeyCandidate& from, const KeyCandidate& to) {
  constexpr std::size_t kShortestStem = 4;
  const std::string name = bareName(from.column.field.name);
  const std::string other = bareName(to.column.field.name);
  const std::string table = bareName(to.table);
  const std::string stem =
      table.substr(0, std::max(kShortestStem, table.size() - std::min<std::size_t>(table.size(), 3)));
  const bool namesTable = stem.size() >= kShortestStem && name.contains(stem);
  // Two tables that each number their rows `id` are not linked by that.
  if (name == other) return name.size() <= 2 && from.column.isUnique() ? 0.25 : 1;
  if (namesTable) return name.contains(other) ? 1 : 0.6;
  return other.size() >= 2 && (name.contains(other) || (name.size() >= 2 && other.contains(name))) ? 0.4 : 0;
}

// As if `from` referred to `to`.
double referenceScore(const KeyCandidate& from, const KeyCandidate& to, const SketchOverlap& found,
                      const SketchOverlap& covered) {
  double score = std::sqrt(found.rowShare) * (0.35 + 0.65 * to.column.uniqueness()) *
                 (0.55 + 0.45 * std::sqrt(covered.valueShare));
  const double likeness = nameLikeness(from, to);
  if (isDenseRange(to.column))
    score *= (isDenseRange(from.column) && from.column.isUnique() ? 0.45 : 0.7) + 0.25 * likeness;
  if (from.column.field.type == Type::Double || to.column.field.type == Type::Double) score *= 0.4;
  if (from.column.distinctCount() < 3 && !to.column.isUnique()) score *= 0.3;  // A flag or a constant.
  if (found.sharedValues < 2 && from.column.rowCount > 2) score *= 0.3;
  return score * (1 + 0.4 * likeness);
}

}  // namespace

double keyScore(const KeyCandidate& a, const KeyCandidate& b, const SketchOverlap& aInB,
                const SketchOverlap& bInA) {
  return std::max(referenceScore(a, b, aInB, bInA), referenceScore(b, a, bInA, aInB));
}

}  // namespace tenon
