#include "core/insight/misses.hpp"

#include <algorithm>
#include <map>

#include "core/insight/join_counts.hpp"
#include "core/insight/key_cleaning.hpp"

namespace tenon {
namespace {

constexpr std::size_t kExamplePairs = 3;

using Causes = std::vector<MissCause>;

// Rows of the rows so far, and of the added input.
struct Tally {
  std::uint64_t joined = 0;
  std::uint64_t added = 0;
  Tally operator+(const Tally& other) const {
    return {countSum(joined, other.joined), countSum(added, other.added)};
  }
  bool operator==(const Tally&) const = default;
};

Tally matchedRows(const KeyMatch& match) {
  Tally rows;
  for (std::size_t group = 0; group < match.joined().totals.size(); ++group) {
    const Tally both{match.joined().totals[group], match.added().totals[group]};
    if (both.joined > 0 && both.added > 0) rows = rows + both;
  }
  return rows;
}

// These two look from the side of the rows so far.
std::uint64_t newDuplicates(const KeyMatch& before, const KeyMatch& after) {
  std::uint64_t rows = 0;
  for (std::size_t row = 0; row < after.joinedKeys().size(); ++row)
    if (after.matchesOfJoined(row) > std::max<std::uint64_t>(1, before.matchesOfJoined(row)))
      rows = countSum(rows, (*after.joinedKeys().weights)[row]);
  // Where no key repeats today, a second partner on the other side is as suspect: 01 may not mean 001.
  if (const StageInsight today = before.measure(); today.cardinality() != "1:1" || today.joined.matched == 0)
    return rows;
  for (std::size_t row = 0; row < after.addedKeys().size(); ++row)
    if (before.matchesOfAdded(row) <= 1 && after.matchesOfAdded(row) > 1)
      rows = countSum(rows, (*after.addedKeys().weights)[row]);
  return rows;
}

std::vector<Miss::Example> examplePairs(const KeyMatch& before, const KeyMatch& after) {
  std::vector<Miss::Example> pairs;
  for (std::size_t row = 0; row < after.joinedKeys().size() && pairs.size() < kExamplePairs; ++row) {
    if (before.matchesOfJoined(row) > 0 || after.matchesOfJoined(row) == 0) continue;
    const std::string key = before.joinedKeys().describe(row);
    if (!std::ranges::contains(pairs, key, &Miss::Example::joined))
      pairs.push_back(
          {key, before.addedKeys().describe(after.added().firstRows[after.joined().groups[row]])});
  }
  return pairs;
}

bool isDateCause(MissCause cause) { return cause >= MissCause::DayFirstDate; }

// One key column on its way to being clean.
struct CleanKey {
  std::string field;
  SharedValues original;
  std::string expression;
  SharedValues texts;
  bool isChanged = false;

  SharedValues evaluate(const std::string& text) const {
    const auto compiled = Expression::compile(passingNull(field, text), {{field, original->type}});
    return compiled.value().evaluate({.rowCount = original->size, .columns = {Column(original)}}).values;
  }

  // A step that changes nothing is left out of the expression.
  CleanKey after(MissCause cause) const {
    CleanKey next = *this;
    next.expression = cleanedText(expression, cause, *texts);
    if (next.expression == expression) return next;
    next.texts = evaluate(next.expression);
    next.isChanged = true;
    return std::ranges::equal(next.texts->texts, texts->texts) ? *this : next;
  }
};

struct CleanLink {
  std::size_t link;
  CleanKey joined;
  CleanKey added;
  bool isChanged() const { return joined.isChanged || added.isChanged; }
};

using CleanLinks = std::vector<CleanLink>;

class MissFinder {
 public:
  MissFinder(const KeyMatch& match, const JoinOutline::Stage& stage, std::size_t stageIndex,
             const Workers& workers)
      : match_(match), stageIndex_(stageIndex), workers_(workers), matched_(matchedRows(match)) {
    const auto start = [](const std::string& field, const SharedValues& values) {
      return CleanKey{field, values, keyAsText(field, values->type), comparableValues(values, Type::Text)};
    };
    for (std::size_t link = 0; link < stage.links.size(); ++link) {
      const SharedValues& joined = match.joinedKeys().columns[link];
      const SharedValues& added = match.addedKeys().columns[link];
      if (joined->type != Type::Null && added->type != Type::Null &&
          comparisonType(joined->type, added->type) == Type::Text)
        cleaned_[{}].push_back({link, start(stage.links[link].first.field, joined),
                                start(stage.links[link].second.field, added)});
    }
  }

  std::vector<Miss> find() {
    Causes active;
    for (std::size_t c = 0; c < kMissCauseNames.size(); ++c)
      if (const auto cause = static_cast<MissCause>(c);
          std::ranges::any_of(clean({cause}), &CleanLink::isChanged))
        active.push_back(cause);

    std::map<MissCause, Tally> alone;
    for (const MissCause cause : active) alone[cause] = offer({cause}, {});
    // Spaces or odd digits can hide another cause, so the second of a pair need not be active alone.
    for (const MissCause first : active)
      for (auto c = static_cast<std::size_t>(first) + 1; c < kMissCauseNames.size() && !isDateCause(first);
           ++c)
        offer({first, static_cast<MissCause>(c)}, alone[first] + alone[static_cast<MissCause>(c)]);
    std::erase(active, MissCause::MonthFirstDate);
    if (active.size() > 2) offer(active, offered_);
    std::ranges::stable_sort(misses_, std::greater(), &Miss::gain);
    return std::move(misses_);
  }

 private:
  // Only the single causes are kept, since pairs start from them.
  CleanLinks clean(const Causes& causes) {
    if (const auto known = cleaned_.find(causes); known != cleaned_.end() || causes.empty())
      return cleaned_[causes];
    workers_.checkStop();
    CleanLinks links = clean({causes.begin(), causes.end() - 1});
    for (CleanLink& link : links)
      link = {link.link, link.joined.after(causes.back()), link.added.after(causes.back())};
    if (causes.size() == 1) cleaned_[causes] = links;
    return links;
  }

  KeyMatch matchWith(const CleanLinks& links) const {
    WeightedRows joined = match_.joinedKeys();
    WeightedRows added = match_.addedKeys();
    for (const CleanLink& link : links) {
      joined.columns[link.link] = link.joined.texts;
      added.columns[link.link] = link.added.texts;
    }
    return {joined, added, workers_};
  }

  // Adds the miss if it gains more than `toBeat`, and returns its gain.
  Tally offer(const Causes& causes, Tally toBeat) {
    CleanLinks links = clean(causes);
    std::erase_if(links, [](const CleanLink& link) { return !link.isChanged(); });
    const KeyRepair repair = repairOf(links);
    const auto sameExpressions = [&](const KeyRepair& other) {
      return std::ranges::equal(repair.cleanings, other.cleanings, {}, &KeyRepair::Cleaning::expression,
                                &KeyRepair::Cleaning::expression);
    };
    if (std::ranges::any_of(tried_, sameExpressions)) return {};
    tried_.push_back(repair);

    KeyMatch after = matchWith(links);
    const Tally matched = matchedRows(after);
    if (matched.joined < matched_.joined || matched.added < matched_.added) return {};
    const Tally gain{matched.joined - matched_.joined, matched.added - matched_.added};
    if (gain.joined <= toBeat.joined && gain.added <= toBeat.added) return {};
    offered_ = offered_ + Tally{gain.joined - std::min(gain.joined, toBeat.joined),
                                gain.added - std::min(gain.added, toBeat.added)};
    for (std::size_t i = links.size(); i-- > 0 && links.size() > 1;) {
      CleanLinks fewer = links;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (KeyMatch simpler = matchWith(fewer); matchedRows(simpler) == matched)
        std::tie(links, after) = std::pair(fewer, std::move(simpler));
    }
    misses_.push_back(describe(gain, std::move(after)));
    misses_.back().causes = namesOf(causes);
    misses_.back().repair = repairOf(links);
    return gain;
  }

  Miss describe(Tally gain, KeyMatch after) const {
    // Which side has the many rows shows in the keys that match already.
    const bool isOneToMany = match_.measure().cardinality() == "1:n";
    if (gain.added <= gain.joined || (gain.joined > 0 && !isOneToMany))
      return {.gain = gain.joined,
              .duplicates = newDuplicates(match_, after),
              .examples = examplePairs(match_, after)};
    const KeyMatch before = KeyMatch(match_).mirrored();
    after = std::move(after).mirrored();
    Miss miss{.gain = gain.added,
              .duplicates = newDuplicates(before, after),
              .isOfAdded = true,
              .examples = examplePairs(before, after)};
    for (Miss::Example& example : miss.examples) std::swap(example.joined, example.added);
    return miss;
  }

  static std::vector<std::string> namesOf(const Causes& causes) {
    std::vector<std::string> names;
    for (const MissCause cause : causes) names.emplace_back(kMissCauseNames[static_cast<std::size_t>(cause)]);
    return names;
  }

  // A side of numbers becomes text as well, so that the Join is never ambiguous.
  KeyRepair repairOf(const CleanLinks& links) const {
    KeyRepair repair{stageIndex_};
    for (const CleanLink& link : links)
      for (const CleanKey* key : {&link.joined, &link.added})
        if (key->isChanged || key->original->type != Type::Text)
          repair.cleanings.push_back(
              {link.link, key == &link.added, passingNull(key->field, key->expression)});
    return repair;
  }

  const KeyMatch& match_;
  std::size_t stageIndex_;
  const Workers& workers_;
  Tally matched_;
  Tally offered_;
  std::map<Causes, CleanLinks> cleaned_;
  std::vector<KeyRepair> tried_{KeyRepair()};
  std::vector<Miss> misses_;
};

}  // namespace

std::string describeCauses(const Miss& miss) {
  static const std::map<std::string, std::string> kWords{{"spaces", "spaces"},
                                                         {"case", "letter case"},
                                                         {"unicode_form", "Unicode form"},
                                                         {"leading_zeros", "leading zeros"},
                                                         {"number_format", "number format"},
                                                         {"date_format", "date format"}};
  std::string words;
  for (const std::string& cause : miss.causes) words += (words.empty() ? "" : " and ") + kWords.at(cause);
  return words;
}

std::vector<Miss> findStageMisses(const KeyMatch& match, const JoinOutline::Stage& stage,
                                  std::size_t stageIndex, const Workers& workers) {
  const bool allMatch = std::ranges::equal(match.joined().totals, match.added().totals, {},
                                           std::logical_not(), std::logical_not());
  return allMatch ? std::vector<Miss>() : MissFinder(match, stage, stageIndex, workers).find();
}

std::vector<Miss> findJoinMisses(Runner& runner, StepId join) {
  const std::string key = "misses " + stagesFingerprint(runner, join);
  if (const auto known = runner.results().find<std::vector<Miss>>(key)) return *known;
  std::vector<Miss> misses;
  const auto hasTextKey = [](const JoinStep::Stage& stage) {
    return std::ranges::contains(stage.addedKeys, Type::Text, &KeyColumn::comparedAs);
  };
  if (std::ranges::any_of(readyJoin(runner, join).stages, hasTextKey) &&
      !std::ranges::all_of(countStages(runner, join), &StageInsight::hasTooManyKeys)) {
    forEachStage(runner, join, [&](std::size_t stage, const KeyMatch& match) {
      misses.append_range(findStageMisses(
          match, runner.pipeline().steps[join].report.join.value().stages[stage], stage, runner.workers()));
    });
  }
  runner.results().add({key, std::make_shared<std::vector<Miss>>(misses)});
  return misses;
}

}  // namespace tenon
