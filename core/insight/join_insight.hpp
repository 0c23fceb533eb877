// What a Join will do, known before it runs. Every figure is exact and covers all rows. Inputs are positions
// in Step::inputs, and a stage is a position in JoinOutline::stages.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "core/pipeline/join_config.hpp"

namespace tenon {

/// A count too large for 64 bits stops here.
inline constexpr std::uint64_t kCountless = std::numeric_limits<std::uint64_t>::max();

struct SideCounts {
  std::uint64_t rows = 0;
  std::uint64_t matched = 0;
  std::uint64_t nullKeys = 0;
  std::uint64_t ambiguous = 0;  ///< Rows that match more than one row of the other side.

  /// Includes `nullKeys`.
  std::uint64_t unmatched() const { return rows - matched; }
};

/// It gives `joinedRows` times `addedRows` rows.
struct HeavyKey {
  std::string key;
  std::uint64_t joinedRows = 0;
  std::uint64_t addedRows = 0;
};

struct StageInsight {
  std::size_t input = 0;
  JoinKind kind = JoinKind::Inner;
  std::uint64_t rows = 0;      ///< After this stage.
  bool holdsAdded = true;      ///< Which side a run keeps in memory while it streams the other.
  bool isPartitioned = false;  ///< Whether that side passes the memory limit, so that both are spilled.
  /// Whether the keys are text, and too many for the causes of misses to be sought within that limit.
  bool hasTooManyKeys = false;
  SideCounts joined;  ///< The rows so far.
  SideCounts added;
  std::vector<HeavyKey> heaviest;  ///< The five matched keys that give most rows.
  /// A key such as `NULL` or `N/A` that several rows of both sides have, if there is one.
  std::optional<HeavyKey> placeholder;
  /// Whether text such as `004` meets numbers, which stops a run. The figures compare as text, and a miss
  /// with the cause `leading_zeros` or `number_format` has those of the other reading.
  bool hasAmbiguousKey = false;

  /// "1:1", "1:n", "n:1" or "n:m", measured on the matched keys.
  std::string_view cardinality() const {
    if (added.ambiguous > 0) return joined.ambiguous > 0 ? "n:m" : "n:1";
    return joined.ambiguous > 0 ? "1:n" : "1:1";
  }
};

struct JoinInsight {
  std::uint64_t rows = 0;
  std::array<std::uint64_t, 4> rowsByKind{};  ///< By JoinKind: with that kind at every stage.
  std::vector<StageInsight> stages;
};

/// A change to some keys of one stage, made of ordinary steps.
struct KeyRepair {
  struct Cleaning {
    std::size_t link = 0;  ///< Among the stage's links.
    bool onAdded = false;
    std::string expression;
  };
  std::size_t stage = 0;
  std::vector<Cleaning> cleanings;
};

/// One reason why keys miss.
struct Miss {
  struct Example {
    std::string joined;
    std::string added;
  };
  /// `spaces`, `case`, `unicode_form`, `leading_zeros`, `number_format` or `date_format`; several if only
  /// together they help.
  std::vector<std::string> causes;
  std::uint64_t gain = 0;        ///< Rows of one side that would newly find a match.
  std::uint64_t duplicates = 0;  ///< Rows that would gain a second partner, or a further one.
  bool isOfAdded =
      false;  ///< The side is the rows so far, unless the added input has the many rows and gains more.
  std::vector<Example> examples;
  KeyRepair repair;
};

/// The causes in plain English, such as "spaces and letter case".
std::string describeCauses(const Miss& miss);

struct KeySuggestion {
  std::size_t first = 0;  ///< The earlier of the two inputs.
  std::size_t second = 0;
  std::vector<std::pair<std::string, std::string>>
      fields;                ///< One or two equalities: of `first`, of `second`.
  StageInsight measured;     ///< As an inner join of just these two inputs.
  bool needsRepair = false;  ///< Many more rows would match once spaces, case or zeros are cleaned.
  bool isClearBest = false;  ///< For its pair of inputs, by enough to be taken unasked.

  /// The share of `first`'s rows that match.
  double matchRate() const {
    return measured.joined.rows > 0
               ? static_cast<double>(measured.joined.matched) / static_cast<double>(measured.joined.rows)
               : 0;
  }
};

/// Such as "96% of orders, n:1".
std::string describeMatch(const KeySuggestion& key, const std::string& firstName);

/// An estimate that ignores edge spaces, case and leading zeros, for hints while a column is dragged.
struct ColumnOverlap {
  std::size_t input = 0;
  std::string field;
  std::size_t otherInput = 0;
  std::string otherField;
  double matchRate = 0;  ///< The share of `field`'s rows that `otherField` would match.
};

struct KeySuggestions {
  /// Best first for each of the pairs that together connect the inputs.
  std::vector<KeySuggestion> keys;
  std::vector<ColumnOverlap> overlaps;  ///< In both directions, for columns that share any value.
};

}  // namespace tenon
