// Looking at a step's rows: pages, sorting, filters, profiles, and the work that is reused between looks.
#include <QTest>

#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr const char* kRead =
    "pipeline:\n transforms:\n  - {type: ReadFromCsv, name: In, config: {path: in.csv}}\n";
constexpr const char* kTrees = "name,height,code\nOak,2.50,1\nÉrable,,2\nelm,10,x3\nAsh,2.5,4\n";

std::string firstColumn(const Preview& preview) {
  std::string cells;
  for (std::size_t row = 0; row < preview.rows.rowCount; ++row)
    cells += preview.rows.columns[0].display(row).second + ' ';
  return cells;
}

std::string joinOf(const std::string& config) {
  return std::string(kRead) + "  - {type: ReadFromCsv, name: B, config: {path: b.csv}}\n" +
         "  - {type: Join, input: {a: In, b: B}, config: " + config + "}\n";
}

}  // namespace

class ViewsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void pagesFromAnyOffset() {
    Workspace workspace;
    std::string text = "n\n";
    for (int n = 0; n < 3000; ++n) text += std::to_string(n) + '\n';
    workspace.write("in.csv", text);
    Request request = workspace.request(kRead);
    request.chunkBytes = 64;
    QCOMPARE(firstColumn(workspace.engine.preview(request, 0, 3, 1234).value()), "1234 1235 1236 ");
    const Preview last = workspace.engine.preview(request, 0, 3, 2998).value();
    QCOMPARE(firstColumn(last), "2998 2999 ");
    QVERIFY(!last.truncated);
    QCOMPARE(firstColumn(workspace.engine.preview(request, 0, 2, 1, {"n % 7 == 0", 0, true}).value()),
             "2989 2982 ");
  }

  void sortsAndFilters() {
    Workspace workspace;
    workspace.write("in.csv", kTrees);
    const Request request = workspace.request(kRead);
    const auto names = [&](const RowView& view) {
      return firstColumn(workspace.engine.preview(request, 0, 10, 0, view).value());
    };
    QCOMPARE(names({"", 1, false}), "Oak Ash elm Érable ");
    QCOMPARE(names({"", 1, true}), "elm Oak Ash Érable ");
    QCOMPARE(names({"height > 3"}), "elm ");
    QCOMPARE(names({"éR"}), "Érable ");
    QCOMPARE(names({"2.50"}), "Oak ");
    QCOMPARE(names({"name"}), "");
    QCOMPARE(workspace.engine.countRows(request, 0, {"a"}).value(), 3U);
  }

  void savesAViewButNotOverAnInput() {
    Workspace workspace;
    workspace.write("in.csv", kTrees);
    const Request request = workspace.request(kRead);
    QCOMPARE(workspace.engine.saveRows(request, 0, {"height < 3", 0}, workspace.path("low.csv")).value(), 2U);
    QCOMPARE(workspace.read("low.csv"), "name,height,code\nAsh,2.5,4\nOak,2.50,1\n");
    QCOMPARE(workspace.engine.saveRows(request, 0, {}, workspace.path("in.csv")).error().code, "path-clash");
  }

  void profilesColumns() {
    Workspace workspace;
    workspace.write("in.csv", kTrees);
    const std::vector<ColumnProfile> profiles = workspace.engine.profile(workspace.request(kRead), 0).value();
    const ColumnProfile& height = profiles[1];
    QCOMPARE(height.nullCount, 1U);
    QCOMPARE(height.distinctCount.value(), 2U);
    QCOMPARE(height.least + ' ' + height.greatest + ' ' + height.top[0].value, "2.5 10.0 2.5");
    QCOMPARE(height.histogram.front(), 2U);
    QCOMPARE(height.histogram.back(), 1U);
    QVERIFY(!profiles[0].textCause);
    QCOMPARE(profiles[2].textCause.value().place.line, 4U);
    QCOMPARE(profiles[2].textCause.value().value, "x3");
  }

  void reusesATableUntilItsFileChanges() {
    Workspace workspace;
    workspace.write("in.csv", "k\n1\n2\n");
    workspace.write("b.csv", "k,v\n1,old\n");
    int passes = 0;
    const auto look = [&](const std::string& config) {
      Request request = workspace.request(joinOf(config));
      request.onProgress = [&](double /*share*/) { ++passes; };
      passes = 0;
      const Preview preview = workspace.engine.preview(request, 2, 10).value();
      return formatRows(preview.schema, preview.rows, TextFormat::Csv).value();
    };
    QCOMPARE(look("{equalities: k}"), "k,k0,v\n1,1,old\n");
    QCOMPARE(passes, 2);
    QCOMPARE(look("{equalities: k, type: left}"), "k,k0,v\n1,1,old\n2,,\n");
    QCOMPARE(passes, 1);
    workspace.write("b.csv", "k,v\n2,new\n");
    QCOMPARE(look("{equalities: k, type: left}"), "k,k0,v\n1,,\n2,2,new\n");
  }
};

QTEST_APPLESS_MAIN(ViewsTest)
#include "views_test.moc"
