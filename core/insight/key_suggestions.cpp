#include "core/insight/key_suggestions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/insight/key_score.hpp"
#include "core/insight/key_table.hpp"

namespace tenon {
namespace {

constexpr std::size_t kSinglesMeasured = 3;
constexpr std::size_t kTiesMeasured = 8;
constexpr std::size_t kSinglesPaired = 4;
constexpr double kLeastScore = 0.04;
constexpr double kLeastClearScore = 0.35;
constexpr double kClearLead = 1.15;
constexpr double kStrengthOfTwo = 1.2;
constexpr double kRepairDiscount = 0.5;  // For a key that matches nothing until it is cleaned.
constexpr double kWorthShowing = 0.3;    // Of the best score, and of its match rate.

struct ColumnPair {
  std::size_t first;
  std::size_t second;
  double score;
  double looseRate;  // The share of the first input's rows that would match once cleaned.
};

struct InputPair {
  std::size_t first;
  std::size_t second;
  std::vector<ColumnPair> columns;  // Best first.
  double strength = 0;
};

bool hasUniqueSide(const KeySuggestion& suggestion) { return suggestion.measured.cardinality() != "n:m"; }

class Suggester {
 public:
  Suggester(Runner& runner, StepId join) : runner_(runner), inputs_(runner.document().steps[join].inputs) {
    std::vector<StepId> steps;
    for (Input& input : inputs_) {
      input.step = runner.pipeline().sourceOf(input);
      if (input.step) steps.push_back(*input.step);
    }
    runner.require(steps);
    for (const Input& input : inputs_)
      sketches_.push_back(input.step ? sketchColumns(runner, *input.step)
                                     : std::make_shared<std::vector<ColumnSketch>>());
  }

  // The best pairs of inputs that connect them all, as a spanning tree does.
  KeySuggestions suggest() {
    std::vector<InputPair> pairs;
    for (std::size_t second = 1; second < inputs_.size(); ++second)
      for (std::size_t first = 0; first < second; ++first)
        if (InputPair pair = rankColumns(first, second); !pair.columns.empty())
          pairs.push_back(std::move(pair));
    for (InputPair& pair : pairs) pair.strength = strengthOf(pair);
    // A step that is wired in twice matches itself perfectly, but is usually there for another to look up.
    std::ranges::stable_sort(pairs, std::greater(), [&](const InputPair& pair) {
      return std::pair(inputs_[pair.first].step != inputs_[pair.second].step, pair.strength);
    });

    std::vector<std::size_t> island(inputs_.size());
    std::ranges::iota(island, 0);
    std::vector<InputPair> tree;
    for (const InputPair& pair : pairs) {
      if (island[pair.first] == island[pair.second]) continue;
      std::ranges::replace(island, auto(island[pair.second]), auto(island[pair.first]));
      tree.push_back(pair);
    }
    std::ranges::sort(tree, {}, [](const InputPair& pair) { return std::pair(pair.second, pair.first); });
    for (const InputPair& pair : tree) result_.keys.append_range(measureBest(pair));
    return std::move(result_);
  }

 private:
  InputPair rankColumns(std::size_t first, std::size_t second) {
    InputPair pair{first, second};
    if (!inputs_[first].step || !inputs_[second].step) return pair;
    const Overlaps overlaps(runner_, *inputs_[first].step, *inputs_[second].step);
    const std::vector<ColumnSketch>& columns = *sketches_[first];
    const std::vector<ColumnSketch>& others = *sketches_[second];
    for (std::size_t a = 0; a < columns.size(); ++a) {
      runner_.workers().checkStop();
      for (std::size_t b = 0; b < others.size(); ++b) {
        if (!comparisonType(columns[a].field.type, others[b].field.type)) continue;
        const auto [aInB, bInA] = overlaps.between(a, b);
        if (aInB.sharedValues == 0) continue;

        result_.overlaps.push_back(
            {first, columns[a].field.name, second, others[b].field.name, aInB.rowShare});
        result_.overlaps.push_back(
            {second, others[b].field.name, first, columns[a].field.name, bInA.rowShare});
        const double score =
            keyScore({columns[a], inputs_[first].alias}, {others[b], inputs_[second].alias}, aInB, bInA);
        if (score >= kLeastScore) pair.columns.push_back({a, b, score, aInB.rowShare});
      }
    }
    std::ranges::stable_sort(pair.columns, std::greater(), &ColumnPair::score);
    return pair;
  }

  KeySuggestion measure(const InputPair& pair, std::initializer_list<ColumnPair> columns) {
    KeySuggestion suggestion{pair.first, pair.second};
    std::vector<std::size_t> firstFields;
    std::vector<std::size_t> secondFields;
    for (const ColumnPair& column : columns) {
      firstFields.push_back(column.first);
      secondFields.push_back(column.second);
      suggestion.fields.emplace_back((*sketches_[pair.first])[column.first].field.name,
                                     (*sketches_[pair.second])[column.second].field.name);
    }
    const auto sideOf = [&](std::size_t input, std::span<const std::size_t> fields) {
      return KeySide::whole(frequenciesOf(runner_, inputs_[input].step.value(), fields));
    };
    suggestion.measured =
        measureKeys(runner_, sideOf(pair.first, firstFields), sideOf(pair.second, secondFields));
    suggestion.measured.input = pair.second;
    suggestion.needsRepair =
        columns.size() == 1 && columns.begin()->looseRate > suggestion.matchRate() * 1.05 + 0.02;
    return suggestion;
  }

  // Two columns that together are unique on one side, and still match most of what the better of them does
  // alone.
  std::optional<KeySuggestion> bestOfTwo(const InputPair& pair, const KeySuggestion& single) {
    std::optional<KeySuggestion> best;
    const std::size_t count = std::min(pair.columns.size(), kSinglesPaired);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = i + 1; j < count; ++j) {
        const ColumnPair& a = pair.columns[i];
        const ColumnPair& b = pair.columns[j];
        if (a.first == b.first || a.second == b.second) continue;
        const KeySuggestion both = measure(pair, {a, b});
        const bool keepsMost = 2 * both.measured.joined.matched > single.measured.joined.matched ||
                               2 * both.measured.added.matched > single.measured.added.matched;
        if (hasUniqueSide(both) && keepsMost &&
            (!best || both.measured.joined.matched > best->measured.joined.matched))
          best = both;
      }
    }
    return best;
  }

  // A column that repeats on both sides scores low, but two such may be as good a key as any.
  double strengthOf(const InputPair& pair) {
    const ColumnPair& best = pair.columns[0];
    const bool repeats = !(*sketches_[pair.first])[best.first].isUnique() &&
                         !(*sketches_[pair.second])[best.second].isUnique();
    if (!repeats || pair.columns.size() < 2 || pair.columns[1].score < kLeastClearScore) return best.score;
    return measureBest(pair)[0].fields.size() == 2 ? kStrengthOfTwo : best.score;
  }

  std::vector<KeySuggestion> measureBest(const InputPair& pair) {
    std::vector<std::pair<double, KeySuggestion>> scored;
    for (const ColumnPair& column : pair.columns) {
      // Sketches cannot tell a key from its cleaned copy, so those that nearly tie with the best are measured
      // too.
      if (scored.size() >=
          (column.score * kClearLead * kClearLead > pair.columns[0].score ? kTiesMeasured : kSinglesMeasured))
        break;
      const KeySuggestion key = measure(pair, {column});
      scored.emplace_back(
          column.score * std::lerp(kRepairDiscount, 1.0, std::min(1.0, key.matchRate() / column.looseRate)),
          key);
    }
    std::ranges::stable_sort(scored, std::greater(), &std::pair<double, KeySuggestion>::first);
    std::vector<KeySuggestion> keys;
    for (const auto& [score, key] : scored)
      if (keys.empty() || (keys.size() < kSinglesMeasured && score > kWorthShowing * scored[0].first &&
                           key.matchRate() >= kWorthShowing * keys[0].matchRate()))
        keys.push_back(key);

    if (hasUniqueSide(keys[0])) {
      // Where the data leaves two close, one name for both columns settles it.
      const auto isOneName = [&](std::size_t i) {
        return keys[i].fields[0].first == keys[i].fields[0].second;
      };
      const bool leads = keys.size() == 1 || scored[0].first >= kClearLead * scored[1].first ||
                         (isOneName(0) && !isOneName(1));
      keys[0].isClearBest = leads && scored[0].first >= kLeastClearScore;
    } else if (auto both = bestOfTwo(pair, keys[0])) {
      both->isClearBest = true;
      keys.insert(keys.begin(), *std::move(both));
    }
    return keys;
  }

  Runner& runner_;
  std::vector<Input> inputs_;
  std::vector<Sketches> sketches_;
  KeySuggestions result_;
};

}  // namespace

std::string describeMatch(const KeySuggestion& key, const std::string& firstName) {
  return std::to_string(static_cast<int>(key.matchRate() * 100)) + "% of " + firstName + ", " +
         std::string(key.measured.cardinality()) + (key.needsRepair ? ", more once cleaned" : "");
}

KeySuggestions suggestJoinKeys(Runner& runner, StepId join) { return Suggester(runner, join).suggest(); }

}  // namespace tenon
