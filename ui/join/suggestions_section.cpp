// The keys that the data speaks for, best first.
#include <algorithm>
#include <set>

#include "ui/document/text.hpp"
#include "ui/join/join_section.hpp"
#include "ui/join/join_widgets.hpp"
#include "ui/join/join_words.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

std::vector<KeySuggestion> bestOfEachPairFirst(const std::vector<KeySuggestion>& keys) {
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  std::vector<KeySuggestion> best;
  std::vector<KeySuggestion> rest;
  for (const KeySuggestion& key : keys)
    (pairs.emplace(key.first, key.second).second ? best : rest).push_back(key);
  best.insert(best.end(), rest.begin(), rest.end());
  return best;
}

class SuggestionsSection : public JoinSection {
  Q_DECLARE_TR_FUNCTIONS(SuggestionsSection)

 public:
  SuggestionsSection(const FormContext& context, JoinRoom room)
      : JoinSection(context, "suggestions", {}),
        room_(room),
        rows_(new RowList<Row>([this](std::size_t index) { return makeKeyRow(index); })),
        status_(makeParagraph({})),
        useBest_(makeSmallButton(tr("Use the best"), controlName("useBest"))) {
    QLabel* title = makeLabel(tr("Suggested keys"), TextStyle::Strong);
    if (room == JoinRoom::Wide) title->setFixedHeight(px(28));
    status_->setObjectName(controlName("status"));
    useBest_->setToolTip(tr("Links each input for which one key is clearly best."));
    connect(useBest_, &QPushButton::clicked, this, [this] {
      if (areFresh()) note()->showOutcome(gestures().useClearKeys(figures().details().suggestions.orEmpty()));
    });
    auto* heading = makeRow(nullptr, 8);
    heading->addWidget(title, 1);
    heading->addWidget(useBest_);
    controls()->addLayout(heading);
    controls()->addWidget(rows_);
    controls()->addWidget(status_);
  }

 private:
  struct Row {
    QWidget* widget;
    LineLabel* key;
    LineLabel* evidence;
    Tag* inUse;
    QPushButton* use;
  };

  // An edit upstream may have removed a column that an old suggestion names.
  bool areFresh() {
    const bool isStale = figures().details().suggestions.stale;
    if (isStale)
      note()->showOutcome(std::unexpected(Diagnostic{
          .message = tr("Tenon is still measuring the keys. Try again in a moment.").toStdString()}));
    return !isStale;
  }

  Row makeKeyRow(std::size_t index) {
    const QString name = controlName(QString::number(index));
    const Row row{new QWidget, new LineLabel, new LineLabel(TextStyle::Small, Role::Muted), new Tag,
                  makeSmallButton(tr("Use"), name + ".use")};
    row.use->setFixedWidth(row.use->fontMetrics().horizontalAdvance(row.use->text()) + px(28));
    row.key->setObjectName(name);
    row.evidence->setObjectName(name + ".evidence");
    row.inUse->setObjectName(name + ".inUse");
    auto* words = makeColumn(nullptr, 0);
    words->addWidget(row.key);
    words->addWidget(row.evidence);
    auto* line = makeRow(row.widget, 8);
    line->addLayout(words, 1);
    line->addWidget(row.inUse);
    line->addWidget(row.use);
    connect(row.use, &QPushButton::clicked, this, [this, index] {
      if (areFresh()) note()->showOutcome(gestures().useKey(KeySuggestion(shown_[index])));
    });
    return row;
  }

  static QString evidenceFor(const KeySuggestion& key) {
    const std::string_view ratio = key.measured.cardinality();
    const QString first = inputLetter(key.first);
    QStringList facts{tr("%1 of %2").arg(JoinWords::percent(key.matchRate()), first)};
    if (key.needsRepair) facts.append(tr("more after a fix"));
    if (key.measured.joined.matched == 0) return facts.join(", ");
    facts.append(ratio == "n:m" ? JoinWords::cardinality(ratio) : tr("matches are %1").arg(toQt(ratio)));
    return facts.join(", ");
  }

  static QString titleOf(const KeySuggestion& key) {
    QStringList equalities;
    QStringList sharedNames;
    for (const JoinLink& link : linksOf(key)) {
      equalities.append(JoinWords::column(link[0]) + " = " + JoinWords::column(link[1]));
      if (link[0].field == link[1].field) sharedNames.append(toQt(link[0].field));
    }
    if (equalities.size() == 1 || sharedNames.size() < equalities.size()) return equalities.join(", ");
    return tr("%1 in %2 and %3")
        .arg(sharedNames.join(" + "), inputLetter(key.first), inputLetter(key.second));
  }

  static void showKey(const Row& row, const KeySuggestion& key, const std::vector<JoinLink>& links) {
    row.key->showText(titleOf(key));
    row.evidence->showText(evidenceFor(key));
    const auto present = linksBetween(links, key.first, key.second);
    const bool inUse =
        present.size() == key.fields.size() &&
        std::ranges::all_of(linksOf(key), [&](const auto& link) { return hasLink(present, link); });
    row.inUse->showTag(inUse ? tr("in use") : QString(), Role::Matched);
    row.use->setVisible(!inUse);
    row.use->setAccessibleName(tr("Use %1").arg(row.key->text()));
  }

  static QString statusOf(const Figure<KeySuggestions>& found) {
    if (!found.orEmpty().keys.empty()) return {};
    if (found.stale) return tr("Comparing the columns…");
    return found.value ? tr("No two columns have enough values in common.")
                       : tr("Keys are suggested once two or more inputs give rows.");
  }

  void refreshControls(const Step& step, Problems&) override {
    const auto& found = figures().details().suggestions;
    JoinConfig config = gestures().config();
    const auto links = joinLinks(config);
    useBest_->setVisible(step.inputs.size() > 2 &&
                         !addClearKeys(config, found.orEmpty(), step.inputs.size()).empty());
    const auto groups = linkedGroups(links, step.inputs.size());
    shown_ = bestOfEachPairFirst(found.orEmpty().keys);
    std::erase_if(shown_, [&](const KeySuggestion& key) { return key.second >= groups.size(); });
    // Those that would connect an input come first, and the narrow form has room for no others.
    const auto others = std::ranges::stable_partition(
        shown_, [&](const KeySuggestion& key) { return groups[key.first] != groups[key.second]; });
    if (room_ == JoinRoom::Narrow) shown_.erase(others.begin(), others.end());
    const auto& rows = rows_->resizeTo(shown_.size());
    for (std::size_t index = 0; index < rows.size(); ++index) showKey(rows[index], shown_[index], links);
    setDimmed(*rows_, found.stale);
    status_->setText(statusOf(found));
    status_->setVisible(!status_->text().isEmpty());
    setVisible(room_ == JoinRoom::Wide ||
               std::ranges::any_of(groups, [](std::size_t group) { return group > 0; }));
  }

  JoinRoom room_;
  RowList<Row>* rows_;
  QLabel* status_;
  QPushButton* useBest_;
  std::vector<KeySuggestion> shown_;
};

}  // namespace

Form* makeJoinSuggestionsSection(const FormContext& context, JoinRoom room) {
  return new SuggestionsSection(context, room);
}

}  // namespace tenon::ui
