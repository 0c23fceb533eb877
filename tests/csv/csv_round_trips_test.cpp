// Seeded tables with awkward values, saved in every dialect, must give the bytes that the clean file gives.
#include <hwy/targets.h>

#include <QTest>
#include <array>
#include <random>

#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

using Rows = QList<QStringList>;

struct Saving {
  QChar delimiter = ',';
  QString ending = "\n";
  bool quotesAll = false;
  QChar decimal = '.';
  QString thousands = {};
};

// A text, an integer, a number and a text. The first row leaves no doubt about types and marks.
Rows randomRows(std::mt19937& random) {
  constexpr std::array kPieces{
      "a", "\"", ",", "\n", "\r\n", "\r", " ",
      "é", "\t", ";", "|",  "1,5",  "NA", "a text that is long enough to cross a vector"};
  const auto text = [&] {
    QString cell = "x";
    while (random() % 3 != 0)
      cell.insert(random() % 2 == 0 ? 0 : cell.size(), kPieces[random() % kPieces.size()]);
    return cell;
  };
  const auto whole = [&] { return QString::number(static_cast<int>(random()) >> (random() % 32)); };
  Rows rows{{"s", "i", "d", "t"}, {"x", "1", "1000.05", "x"}, {"x", "2", "0.5", "x"}};
  while (rows.size() < 50) {
    rows << QStringList{text(), whole(), whole() + '.' + QString::number(random() % 1000), text()};
    for (QString& cell : rows.back())
      if (random() % 3 == 0) cell.clear();
  }
  rows << rows[1];
  return rows;
}

QString inStyle(QString number, const Saving& saving) {
  qsizetype end = number.contains('.') ? number.indexOf('.') : number.size();
  number.replace('.', saving.decimal);
  while ((end -= 3) > (number.startsWith('-') ? 1 : 0)) number.insert(end, saving.thousands);
  return number;
}

std::string saved(const Rows& rows, const Saving& saving) {
  QString text;
  for (QStringList row : rows) {
    const bool isEmpty = row.join("").isEmpty();
    for (qsizetype c = 0; c < row.size(); ++c) {
      QString& cell = row[c];
      if (!text.isEmpty() && (c == 1 || c == 2)) cell = inStyle(cell, saving);
      if (saving.quotesAll || (isEmpty && c == 0) || cell.contains(saving.delimiter) || cell.contains('"') ||
          cell.contains('\n') || cell.contains('\r'))
        cell = '"' + cell.replace('"', "\"\"") + '"';
    }
    text += row.join(saving.delimiter) + saving.ending;
  }
  return text.toStdString();
}

}  // namespace

class CsvRoundTripsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void everyDialectGivesTheCleanBytes() {
    for (unsigned seed = 0; seed < 150; ++seed) {
      hwy::DisableTargets(std::array{0LL, HWY_AVX2 - 1, HWY_SSE2 - 1}[seed % 3]);
      std::mt19937 random(seed);
      const Rows rows = randomRows(random);
      Saving saving{",;\t|" [random() % 4], std::array { "\n", "\r\n" }[random() % 2], random() % 2 == 0,
                    ".,"[random() % 2]};
      saving.thousands = std::array{"", "", "'", saving.decimal == '.' ? "," : "."}[random() % 4];
      Workspace workspace;
      workspace.write("clean", saved(rows, {}));
      workspace.write("f", saved(rows, saving));
      const auto print = [&](const std::string& name, TextFormat format) {
        Request request =
            workspace.request("pipeline: {transforms: [{type: ReadFromCsv, config: {path: " + name + "}}]}");
        request.chunkBytes = 1 + random() % 700;
        request.threads = static_cast<int>(1 + random() % 4);
        std::string text = "seed " + std::to_string(seed) + ": ";
        const auto summary =
            workspace.engine.print(request, 0, format, [&](std::string_view lines) { text += lines; });
        return summary ? text : summary.error().front().message;
      };
      const std::string label = "seed " + std::to_string(seed) + ": ";
      QCOMPARE(print("f", TextFormat::Csv), label + saved(rows, {}));
      QCOMPARE(print("f", TextFormat::Tsv), label + saved(rows, {'\t'}));
      QCOMPARE(print("f", TextFormat::JsonLines), print("clean", TextFormat::JsonLines));
    }
    hwy::DisableTargets(0);
  }
};

QTEST_APPLESS_MAIN(CsvRoundTripsTest)
#include "csv_round_trips_test.moc"
