#include "core/engine/completion.hpp"

#include <QTest>

namespace tenon {
namespace {

Schema columnsOf(std::string_view step) {
  if (step == "Towns") return {{"town_id", Type::Int}};
  return {{"total", Type::Int},
          {"unit price", Type::Double},
          {"it's", Type::Text},
          {"lines",
           Type::Nested,
           {.form = Detail::Form::List,
            .parts = {{"item", Type::Nested, {.form = Detail::Form::Row, .parts = {{"sku"}}}}}}}};
}

/// `step` with its best candidate written at the `§`; "nothing" if there is none.
QString completed(QString step) {
  const std::string head =
      "pipeline:\n  transforms:\n    - {type: Create, name: Open orders}\n    - {type: Create, name: "
      "Towns}\n    - ";
  const std::size_t cursor = head.size() + step.section(u'§', 0, 0).toUtf8().size();
  const std::string text = head + step.remove(u'§').toStdString();
  const Completion completion = completePipeline(text, cursor, columnsOf);
  if (completion.candidates.empty()) return "nothing";
  const std::vector<TextEdit> edits{{completion.range, completion.candidates.front().text}};
  return QString::fromStdString(applyEdits(text, edits).substr(head.size()));
}

}  // namespace

class CompletionTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void completes_data() {
    QTest::addColumn<QString>("step");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char* name, const QString& start, const char* typed, const char* written) {
      QTest::newRow(name) << start + typed << (written != nullptr ? start + written : "nothing");
    };
    const QString filter = "type: Filter\n      input: Open orders\n      config:\n        ";
    const QString join = "type: Join\n      input: {o: Open orders, t: Towns}\n      config:\n        ";
    const QString combine = "type: Combine\n      input: Open orders\n      config:\n        ";
    row("key", "", "ty§", "type: ");
    row("type", "type: ", "mapto§", "MapToFields");
    row("type by its middle", "type: ", "Csv§", "ReadFromCsv");
    row("key already there", "type: Filter\n      ", "typ§", nullptr);
    row("step with a space", "type: Filter\n      input: ", "Open o§", "Open orders");
    row("first option", filter, "ke§", "keep: ");
    row("option between others", filter + "language: python\n        ", "k§\n      name: A",
        "keep: \n      name: A");
    row("option with its colon", filter, "ke§: x", "keep: x");
    row("choice", filter + "language: ", "§", "python");
    row("column", filter + "keep: 1 < ", "to§", "total");
    row("backticks", filter + "keep: 1 < ", "un§", "`unit price`");
    row("backticks cannot open a plain value", filter + "keep: ", "un§", "'`unit price`'");
    row("open backtick", filter + "keep: 1 < ", "`unit p§", "`unit price`");
    row("in single quotes", filter + "keep: ", "'it§'", "'`it''s`'");
    row("keyword", filter + "keep: total ", "in§", "in");
    row("function", filter + "keep: ", "le§", "len(");
    row("method", filter + "keep: total.", "lo§", "lower(");
    row("module", filter + "keep: ", "mat§", "math.");
    row("in a module", filter + "keep: datetime.date.", "fr§", "fromisoformat(");
    row("attribute", filter + "keep: f(total).", "ye§", "year");
    row("part of an item", filter + "keep: lines[0].", "§", "sku");
    row("number", filter + "keep: 1.", "§", nullptr);
    row("in a Python text", filter + "keep: total == ", "'to§", nullptr);
    row("comment", filter + "# ", "ke§", nullptr);
    row("open list", combine + "group_by: [", "un§", "unit price");
    row("aggregate", combine + "combine: {a: {value: total, fn: ", "su§}}", "sum}}");
    row("join kind", join + "type: ", "le§", "left");
    row("join alias", join + "fields:\n          ", "t§", "t: ");
    row("join key", join + "equalities:\n          - {o: total, t: ", "to§", "town_id");
    row("Beam's own", "type: Sql\n      config:\n        ", "q§", nullptr);
  }

  void completes() {
    QFETCH(const QString, step);
    QFETCH(const QString, expected);
    QCOMPARE(completed(step), expected);
  }

  void staysWithinAnyHalfTypedText() {
    const std::string text =
        "pipeline:\n  type: chain\n  transforms:\n    - &a {type: Create, name: 键}\n    - type: Join\n"
        "      input: {a: 键, b: [x]}\n      config: {fields: {a: [t]}, type: {outer: [a]}}\n    - type: "
        "Filter\n"
        "      config:\n        keep: |\n          `a`.b(\"\\\"\")\n";
    for (std::size_t cursor = 0; cursor <= text.size(); ++cursor)
      for (const std::string& typed : {text, text.substr(0, cursor)}) {
        const Completion completion = completePipeline(typed, cursor, columnsOf);
        QVERIFY(completion.candidates.empty() ||
                (completion.range.begin <= cursor && completion.range.end == cursor));
      }
  }
};

}  // namespace tenon

QTEST_APPLESS_MAIN(tenon::CompletionTest)
#include "completion_test.moc"
