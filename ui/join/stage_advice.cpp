#include "ui/join/stage_advice.hpp"

#include <algorithm>

#include "ui/document/join_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/join/join_words.hpp"

namespace tenon::ui {
namespace {

constexpr std::size_t kExamplesShown = 2;
/// The share of the matched rows that another key must keep to be offered in place of the present one.
constexpr double kLeastKept = 0.9;

class StageAdvisor {
  Q_DECLARE_TR_FUNCTIONS(StageAdvisor)

 public:
  StageAdvisor(const FormContext& context, std::size_t index)
      : context_(context),
        figures_(context.results.joins()),
        stages_(figures_.insight(context.step).orEmpty().stages),
        stage_(stages_[index]),
        index_(index) {}

  std::vector<Advice> advise() const {
    std::vector<Advice> all;
    if (stage_.hasAmbiguousKey)
      all.push_back(
          {.name = "types",
           .title = tr("Text meets numbers"),
           .text = tr("Text such as 004 can be read in two ways, so a run stops here. These figures "
                      "compare the keys as text.")});
    for (const Miss& miss : figures_.details().misses.orEmpty())
      if (miss.repair.stage == index_) all.push_back(onMiss(miss));
    if (stage_.hasTooManyKeys && stage_.joined.unmatched() + stage_.added.unmatched() > 0)
      all.push_back({.name = "tooManyKeys",
                     .title = tr("Too many keys to tell why some miss"),
                     .text = tr("The counts are exact. To look for causes, raise the limit under Pipeline > "
                                "Memory.")});
    if (stage_.placeholder) all.push_back(onPlaceholder(*stage_.placeholder));
    if (stage_.cardinality() == "n:m") all.push_back(onManyToMany());
    if (index_ + 1 == stages_.size() && std::ranges::any_of(stages_, leavesKeysApart))
      all.push_back(onOuterKeys());
    return all;
  }

 private:
  static bool leavesKeysApart(const StageInsight& stage) {
    return stage.kind == JoinKind::Right || stage.kind == JoinKind::Outer;
  }

  Advice::Remedy rewriting(const QString& name, const QString& title, const QString& undoTitle,
                           std::function<Edits(const CheckedJoin&)> edits) const {
    return {name, title, [&figures = figures_, step = context_.step, undoTitle, edits = std::move(edits)] {
              return figures.rewrite(
                  step, undoTitle, [&](const CheckedJoin& join, Draft& draft) { draft.apply(edits(join)); });
            }};
  }

  Advice onMiss(const Miss& miss) const {
    QStringList pairs;
    for (const Miss::Example& example :
         std::span(miss.examples).first(std::min(miss.examples.size(), kExamplesShown)))
      pairs.append(JoinWords::key(example.joined) + " ≠ " + JoinWords::key(example.added));
    QStringList causes;
    for (const std::string& cause : miss.causes) causes.append(toQt(cause));
    const auto repair = [&figures = figures_, plan = miss.repair](const CheckedJoin& join) {
      if (figures.details().misses.stale)
        refuse(tr("Tenon is still measuring this fix. Try again in a moment."));
      return repairKeys(join, plan);
    };
    return {.name = causes.join('+'),
            .title = tr("Why keys miss: %1").arg(JoinWords::causes(miss.causes)),
            .text = miss.duplicates == 0
                        ? tr("A fix matches %1 more, with no new duplicates.").arg(rowsText(miss.gain))
                        : tr("A fix matches %1 more, but %2 would match several rows and be counted again. "
                             "Check that these keys mean the same.")
                              .arg(rowsText(miss.gain), rowsText(miss.duplicates)),
            .examples = pairs.join("   "),
            .remedies = {rewriting("fix", miss.duplicates == 0 ? tr("Fix") : tr("Fix anyway"),
                                   tr("Clean the keys"), repair)}};
  }

  Advice onPlaceholder(const HeavyKey& key) const {
    return {.name = "placeholder",
            .title = tr("%1 looks like a missing key").arg(JoinWords::key(key.key)),
            .text = tr("As text it pairs every such row with every other."),
            .examples = heavyKeyText(key),
            .remedies = {rewriting("fix", tr("Read as null"), tr("Read a key as null"),
                                   [stage = index_, text = key.key](const CheckedJoin& join) {
                                     return readKeyAsNull(join, stage, text);
                                   })}};
  }

  bool canReplaceKey(const KeySuggestion& key) const {
    const auto keeps = [](const SideCounts& then, const SideCounts& now) {
      return static_cast<double>(then.matched) >= kLeastKept * static_cast<double>(now.matched);
    };
    const bool addsSecond = key.second == stage_.input;
    const SideCounts& added = addsSecond ? key.measured.added : key.measured.joined;
    const SideCounts& joined = addsSecond ? key.measured.joined : key.measured.added;
    // After the first stage the rows so far are not those of the input that the key was measured on.
    return !key.needsRepair && keeps(added, stage_.added) && (index_ > 0 || keeps(joined, stage_.joined));
  }

  /// The best suggestion that is unique on a side; one that only adds to the present key, if there is one.
  std::optional<Advice::Remedy> uniqueKey() const {
    const auto links = joinLinks(JoinGestures(context_.document, context_.step).config());
    std::optional<Advice::Remedy> best;
    for (const KeySuggestion& key : figures_.details().suggestions.orEmpty().keys) {
      const auto present = linksBetween(links, key.first, key.second);
      if ((key.first != stage_.input && key.second != stage_.input) || present.empty() ||
          key.measured.cardinality() == "n:m")
        continue;
      QStringList added;
      for (const JoinLink& link : linksOf(key))
        if (!hasLink(present, link)) added.append(toQt(link[0].field));
      if (added.isEmpty()) continue;
      const bool extends = present.size() + added.size() == key.fields.size();
      Advice::Remedy remedy{
          "key", (extends ? tr("Add %1 to the key") : tr("Join on %1")).arg(added.join(", ")),
          [context = context_, key] { return JoinGestures(context.document, context.step).useKey(key); }};
      if (extends) return remedy;
      if (!best && canReplaceKey(key)) best = remedy;
    }
    return best;
  }

  Advice onManyToMany() const {
    Advice advice{
        .name = "many",
        .title = tr("Many to many: %1").arg(rowsText(stage_.rows)),
        .text = tr("Keys repeat on both sides, so rows multiply. Add a second key column, or combine "
                   "first: that keeps only the key and a row count of %1, and drops its other columns.")
                    .arg(JoinWords::alias(*context_.document.step(context_.step), stage_.input))};
    if (!stage_.heaviest.empty()) advice.examples = heavyKeyText(stage_.heaviest.front());
    if (const auto remedy = uniqueKey()) advice.remedies.push_back(*remedy);
    advice.remedies.push_back(rewriting("combine", tr("Combine first"), tr("Combine before the Join"),
                                        [stage = index_](const CheckedJoin& join) {
                                          return combineBeforeJoin(join, stage).transform(editsOf);
                                        }));
    return advice;
  }

  Advice onOuterKeys() const {
    return {.name = "keys",
            .title = tr("Each side has its own key column"),
            .text = tr(
                "Rows without a match have a null in one of them. A step after the Join can make them one."),
            .isWarning = false,
            .remedies = {{"merge", tr("Merge keys"), [&figures = figures_, step = context_.step] {
                            return figures.addSteps(step, tr("Merge keys"), mergeKeys);
                          }}}};
  }

  static std::vector<TextEdit> editsOf(const AddedSteps& added) { return added.edits; }

  const FormContext& context_;
  JoinFigures& figures_;
  const std::vector<StageInsight>& stages_;
  const StageInsight& stage_;
  std::size_t index_;
};

}  // namespace

std::vector<Advice> adviseOnStage(const FormContext& context, std::size_t stage) {
  return StageAdvisor(context, stage).advise();
}

QString heavyKeyText(const HeavyKey& key) {
  std::uint64_t rows = 0;
  if (qMulOverflow(key.joinedRows, key.addedRows, &rows)) rows = kCountless;
  return QString("%1  %2 × %3 = %4")
      .arg(JoinWords::key(key.key), JoinWords::count(key.joinedRows), JoinWords::count(key.addedRows),
           rowsText(rows));
}

}  // namespace tenon::ui
