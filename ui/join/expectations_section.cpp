// Checks on a Join, as sentences to tick. A ticked one is saved, and fails any run that breaks it.
#include <QCheckBox>
#include <algorithm>

#include "ui/document/text.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/join/join_section.hpp"
#include "ui/join/join_widgets.hpp"
#include "ui/join/join_words.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

class ExpectationsSection : public JoinSection {
  Q_DECLARE_TR_FUNCTIONS(ExpectationsSection)

 public:
  explicit ExpectationsSection(const FormContext& context)
      : JoinSection(context, "expect", {}),
        status_(makeParagraph({})),
        rows_(new RowList<Row>([this](std::size_t index) { return makeSentenceRow(index); })) {
    rows_->layout()->setSpacing(0);
    controls()->addWidget(status_);
    controls()->addWidget(rows_);
  }

 private:
  struct Row {
    QWidget* widget;
    QCheckBox* sentence;
    Tag* verdict;
    QWidget* rateLine;
    LiveEdit* rate;
    LineLabel* samples;
  };

  Row makeSentenceRow(std::size_t index) {
    const auto commit = [this, index](const std::string& text) { return setRate(index, toQt(text)); };
    const Row row{new QWidget,
                  new QCheckBox,
                  new Tag,
                  new QWidget,
                  new LiveEdit(LiveEdit::Commit::WhenDone, commit),
                  new LineLabel(TextStyle::Small, Role::Muted)};
    row.sentence->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row.sentence->setFixedHeight(px(26));
    row.rate->setFixedSize(px(56), px(24));
    row.rate->setAlignment(Qt::AlignRight);
    auto* line = makeRow(nullptr, 8);
    line->addWidget(row.sentence, 1);
    line->addWidget(row.verdict);
    auto* rate = makeRow(row.rateLine, 4);
    rate->setContentsMargins(px(22), 0, 0, px(4));
    rate->addWidget(makeLabel(tr("Minimum rate, in %:"), TextStyle::Small, Role::Muted));
    rate->addWidget(row.rate);
    rate->addSpacing(px(4));
    rate->addWidget(row.samples, 1);
    auto* lines = makeColumn(row.widget, 0);
    lines->addLayout(line);
    lines->addWidget(row.rateLine);
    connect(row.rate, &LiveEdit::refused, note(), &ProblemNote::showRefusal);
    connect(row.sentence, &QCheckBox::clicked, this, [this, index](bool on) {
      Expectation expectation = shown_[index].expectation;
      expectation.rate = 1;
      note()->showOutcome(gestures().expect(expectation, on));
    });
    return row;
  }

  Outcome setRate(std::size_t index, QString text) {
    bool isNumber = false;
    Expectation expectation = shown_[index].expectation;
    // Through text, so that 99.9 is saved as 0.999 and not as its neighbour.
    expectation.rate =
        QString::number(QLocale().toDouble(text.remove('%').trimmed(), &isNumber) / 100, 'g', 12).toDouble();
    if (isNumber && expectation.rate > 0 && expectation.rate <= 1)
      return gestures().expect(expectation, true);
    return std::unexpected(
        Diagnostic{.code = "refused", .message = tr("A rate is a number above 0, up to 100.").toStdString()});
  }

  void showResult(const Row& row, const Step& step, const ExpectationResult& result,
                  const Expectation* saved) {
    const auto& [each, in, has, rate, range] = result.expectation;
    const std::array sentences{
        tr("Each row of %1 has at least one in %2"), tr("Each row of %1 has at most one in %2"),
        tr("Each row of %1 has exactly one in %2"), tr("Each row of %1 has a key for %2")};
    const std::array kinds{"at_least_one", "at_most_one", "exactly_one", "key"};
    const auto kind = static_cast<std::size_t>(has);
    const QString sentence = sentences.at(kind).arg(JoinWords::alias(step, each), JoinWords::alias(step, in));
    const QString name = controlName(QString("%1.%2.%3").arg(each).arg(in).arg(kinds.at(kind)));
    named(row.sentence, name, sentence)->setText(plainCaption(sentence));
    row.sentence->setToolTip(plainTip(sentence));
    row.sentence->setChecked(saved != nullptr);

    const double share = 1 - (static_cast<double>(result.breaking) /
                              static_cast<double>(std::max<std::uint64_t>(result.rows, 1)));
    const QString verdict = result.breaking == 0   ? tr("holds")
                            : result.holds         ? tr("holds, at %1").arg(JoinWords::percent(share))
                            : result.breaking == 1 ? tr("1 does not")
                                                   : tr("%1 do not").arg(JoinWords::count(result.breaking));
    row.verdict->setObjectName(name + ".verdict");
    row.verdict->showTag(verdict, result.holds       ? Role::Matched
                                  : saved != nullptr ? Role::Error
                                                     : Role::Warning);
    row.sentence->setAccessibleDescription(verdict);
    QStringList keys;
    for (const std::string& key : result.sampleKeys) keys.append(JoinWords::key(key));
    row.samples->showText(keys.isEmpty()
                              ? QString()
                              : tr("Now %1. Not so: %2").arg(JoinWords::percent(share), keys.join(", ")));
    row.verdict->setToolTip(row.samples->toolTip());
    named(row.rate, name + ".rate", tr("Minimum rate, in percent"));
    row.rate->showValue(QLocale().toString((saved != nullptr ? saved->rate : 1) * 100).toStdString());
    row.rateLine->setVisible(saved != nullptr);
  }

  void refreshControls(const Step& step, Problems&) override {
    const auto& found = figures().details().expectations;
    shown_ = found.orEmpty();
    // An order that no tick changes, so that a row stays under the pointer.
    std::ranges::sort(shown_, {}, [](const ExpectationResult& result) {
      const Expectation& e = result.expectation;
      return std::tuple(std::max(e.each, e.in), std::min(e.each, e.in), e.each, e.has);
    });
    Diagnostics reportedByTheEngine;
    const Document& graph = context().document.graph();
    const auto saved = readExpectations(graph, graph.find(step.name).value_or(0), reportedByTheEngine);
    const auto& rows = rows_->resizeTo(shown_.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const auto like = std::ranges::find_if(
          saved, [&](const Expectation& e) { return e.isLike(shown_[index].expectation); });
      showResult(rows[index], step, shown_[index], like != saved.end() ? &*like : nullptr);
      setDimmed(*rows[index].verdict, found.stale);
    }
    status_->setText(
        found.obstacle ? wordsOf(*found.obstacle)
        : found.value
            ? tr("Tick what must stay true. A run that breaks it fails before any output is replaced.")
        : found.stale ? tr("Counting…")
                      : tr("Expectations are offered once keys link all inputs."));
  }

  QLabel* status_;
  RowList<Row>* rows_;
  std::vector<ExpectationResult> shown_;
};

}  // namespace

Form* makeJoinExpectationsSection(const FormContext& context) { return new ExpectationsSection(context); }

}  // namespace tenon::ui
