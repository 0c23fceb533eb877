// Files of other writers are in files/, made by make_files.py, and in the public data.
#include <QTest>
#include <random>

#include "core/base/files.hpp"
#include "core/io/parquet/parquet_file.hpp"
#include "tests/core/workspace.hpp"
#include "tests/parquet/random_table.hpp"

namespace tenon::test {
namespace {

namespace fs = std::filesystem;

const std::string kFiles = TENON_SOURCE_DIR "/tests/parquet/files/";
const std::string kPublicFiles = TENON_SOURCE_DIR "/../shared/data/parquet/";

std::string readerOf(const std::string& path, const std::string& columns = {},
                     const std::string& name = "In") {
  const std::string format = path.ends_with(".csv") ? "Csv" : path.ends_with(".jsonl") ? "Json" : "Parquet";
  return "{type: ReadFrom" + format + ", name: " + name + ", config: {path: '" + path + "'" +
         (columns.empty() ? "" : ", columns: {" + columns + "}") + "}}";
}
std::string writerOf(const std::string& path, const std::string& input = "In") {
  return "{type: WriteToParquet, input: " + input + ", config: {path: " + path + "}}";
}
std::string filterOf(const std::string& keep, const std::string& name = "Kept") {
  return "{type: Filter, name: " + name + ", input: In, config: {language: python, keep: \"" + keep + "\"}}";
}
std::string joinOf(const std::string& type, const std::string& fields) {
  return "{type: Join, name: Joined, input: {a: In, b: Other}, config: {type: " + type +
         ", equalities: k, fields: " + fields + "}}";
}

class Folder : public Workspace {
 public:
  Request pipeline(std::initializer_list<std::string> steps) const {
    std::string text = "pipeline:\n  transforms:\n";
    for (const std::string& step : steps) text += "    - " + step + '\n';
    Request made = request(std::move(text));
    made.threads = threads;
    made.chunkBytes = chunkBytes;
    return made;
  }

  std::string rowsOf(std::initializer_list<std::string> steps) { return rows(pipeline(steps)); }

  /// Empty, or the error.
  std::string run(std::initializer_list<std::string> steps) {
    const Request made = pipeline(steps);
    const auto summary = engine.run(made, [](std::string_view) {});
    return summary ? "" : describeError(summary.error().front(), *made.document);
  }

  Schema schemaOf(const std::string& file) {
    return engine.check(pipeline({readerOf(file)})).value().steps[0].schema.value();
  }

  /// A file of one column, `k`.
  void writeKeys(const std::string& name, const std::string& type, const std::string& lines) {
    write("keys.csv", "k\n" + lines);
    QCOMPARE(run({readerOf("keys.csv", "k: " + type), writerOf(name)}), "");
  }

  std::vector<pq::GroupFacts> groupsOf(const std::string& name) const {
    return pq::readParquetFooter(path(name)).first->groups;
  }

  /// Gives a file of the writer's another footer.
  void editFooter(const std::string& name, const std::function<void(pq::GroupFacts&)>& edit) const {
    const auto file = pq::readParquetFooter(path(name)).first;
    std::vector<pq::GroupFacts> groups = file->groups;
    const pq::ChunkFacts last = groups.back().chunks.back();
    edit(groups[0]);
    write(name, read(name).substr(0, last.offset + last.storedBytes) +
                    pq::arrowModule().writeFooter(file->footer->schema(), groups));
  }

  int threads = 0;
  std::size_t chunkBytes = 0;
};

}  // namespace

class ParquetTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void readsEveryType() {
    Folder folder;
    QCOMPARE(folder.rowsOf({readerOf(kFiles + "types.parquet")}), readFile(kFiles + "types.jsonl").value());
    QCOMPARE(folder.rowsOf({readerOf(kFiles + "int96.parquet")}),
             R"({"late":"9999-12-31T23:59:59.999999","fine":"1970-01-01T00:00:00.000000001"})"
             "\n"
             R"({"late":"1969-12-31T23:59:59.5","fine":null})"
             "\n");
  }

  void keepsTypesThroughAJoin() {
    Folder folder;
    folder.write("picks.csv", "i8\n-128\n127\n");
    QCOMPARE(folder.run({readerOf(kFiles + "types.parquet"), readerOf("picks.csv", {}, "Picks"),
                         "{type: Join, name: J, input: {a: In, b: Picks}, config: {type: left, equalities: "
                         "i8, fields: {b: []}}}",
                         writerOf("out.parquet", "J")}),
             "");
    QCOMPARE(sortedLines(folder.rowsOf({readerOf("out.parquet")})),
             sortedLines(readFile(kFiles + "types.jsonl").value()));
    Schema expected = folder.schemaOf(kFiles + "types.parquet");
    expected[findField(expected, "nothing").value()].type = Type::Text;
    QVERIFY(folder.schemaOf("out.parquet") == expected);

    QCOMPARE(folder.run({readerOf(kFiles + "int96.parquet"), writerOf("out.parquet")}), "");
    QCOMPARE(folder.rowsOf({readerOf("out.parquet")}), folder.rowsOf({readerOf(kFiles + "int96.parquet")}));
  }

  void readsColumnsAsDeclared() {
    Folder folder;
    const auto firstRow = [&](const std::string& columns) {
      const std::string rows = folder.rowsOf({readerOf(kFiles + "types.parquet", columns)});
      return rows.substr(0, rows.find('\n'));
    };
    QCOMPARE(
        firstRow("cost: {type: string, from: price}, wide: number, old_text: {type: string, format: bytes}"),
        R"({"cost":"12.5","wide":-1.2345678901234567e+59,"old_text":"c3a9"})");
    QCOMPARE(firstRow("blob: string"), "bad-encoding at types.parquet:3");
    QVERIFY(firstRow("u64: integer").starts_with("wrong-type"));
  }

  void readsPublicFiles() {
    if (!fs::exists(kPublicFiles)) QSKIP("../shared/data is missing");
    Folder folder;
    const std::string rows = folder.rowsOf({readerOf(kPublicFiles + "alltypes_plain.parquet")});
    QCOMPARE(sortedLines(rows).size(), 8);
    QVERIFY(rows.contains(
        R"({"id":5,"bool_col":false,"tinyint_col":1,"smallint_col":1,"int_col":1,"bigint_col":10,"float_col":1.1,)"
        R"("double_col":10.1,"date_string_col":"03/01/09","string_col":"1","timestamp_col":"2009-03-01T00:01:00"})"));
    QCOMPARE(folder.rowsOf({readerOf(kPublicFiles + "alltypes_plain.snappy.parquet", "id: integer")}),
             "{\"id\":6}\n{\"id\":7}\n");
    const std::string delta = kPublicFiles + "delta_encoding_optional_column";
    // The Parquet file has one column of digits as text.
    const auto unquoted = [&](const std::string& file) {
      return sortedLines(folder.rowsOf({readerOf(file)})).replaceInStrings("\"", "");
    };
    const QStringList expected = unquoted(delta + "_expect.csv");
    QCOMPARE(expected.size(), 100);
    QCOMPARE(unquoted(delta + ".parquet"), expected);
  }

  void extremesGoByValue_data() {
    QTest::addColumn<QString>("type");
    QTest::addColumn<QStringList>("ascending");
    QTest::newRow("times") << "{type: string, format: timestamp, scale: 3}"
                           << QStringList{"2024-05-01T10:00:00Z", "2024-05-01T10:00:00.5Z",
                                          "2024-05-01T10:00:00.51Z"};
    QTest::newRow("unsigned") << "{type: string, format: unsigned}"
                              << QStringList{"9", "10", "18446744073709551615"};
    QTest::newRow("decimals") << "{type: string, format: decimal, precision: 30, scale: 1}"
                              << QStringList{"-10.5", "-9.5", "9.5", "100000000000000000000.5"};
  }
  void extremesGoByValue() {
    QFETCH(const QString, type);
    QFETCH(const QStringList, ascending);
    Folder folder;
    folder.writeKeys("a.parquet", type.toStdString(), ascending.join('\n').toStdString());
    QCOMPARE(
        folder.rowsOf({readerOf("a.parquet"),
                       "{type: Combine, input: In, config: {group_by: [], combine: {lo: {value: k, fn: min}, "
                       "hi: {value: k, fn: max}, all: {value: k, fn: {type: "
                       "apache_beam.transforms.combiners.TopCombineFn, config: {n: 9, reverse: true}}}}}}"}),
        QString(R"({"lo":"%1","hi":"%2","all":["%3"]})")
                .arg(ascending.front(), ascending.back(), ascending.join(R"(",")"))
                .toStdString() +
            '\n');
  }

  void viewsSortByValue_data() { extremesGoByValue_data(); }
  void viewsSortByValue() {
    QFETCH(const QString, type);
    QFETCH(const QStringList, ascending);
    Folder folder;
    folder.writeKeys("a.parquet", type.toStdString(), ascending.join('\n').toStdString());
    const Batch rows =
        folder.engine.preview(folder.pipeline({readerOf("a.parquet")}), 0, 10, 0, {"", 0, true}).value().rows;
    QStringList shown;
    for (std::size_t row = 0; row < rows.rowCount; ++row)
      shown.prepend(QString::fromStdString(rows.columns[0].display(row).second));
    QCOMPARE(shown, ascending);
  }

  void comparingSuchTextsGetsAWarning() {
    Folder folder;
    folder.writeKeys("t.parquet", "{type: string, format: timestamp}", "2024-05-01T10:00:00Z");
    folder.writeKeys("n.parquet", "{type: string, format: unsigned}", "18446744073709551615");
    const auto warns = [&](const std::string& file, const std::string& keep) {
      const Request request = folder.pipeline(
          {readerOf(file), "{type: Filter, input: In, config: {language: python, keep: \"" + keep + "\"}}"});
      return std::ranges::contains(folder.engine.check(request).value().diagnostics, "compared-as-text",
                                   &Diagnostic::code);
    };
    QVERIFY(warns("t.parquet", "k >= '2024-05-01T10:00:00Z'"));
    QVERIFY(warns("n.parquet", "'9' < k"));
    QVERIFY(warns("t.parquet", "k > '2024-05-01T10:00:00'"));
    QVERIFY(warns("t.parquet", "'2024-05-01T10:00:00' >= k"));
    QVERIFY(warns("t.parquet", "k < '2024-05-01T10:00:00.5'"));
    QVERIFY(warns("t.parquet", "k < '2024-05-01 10:00:00'"));
    QVERIFY(!warns("t.parquet", "k >= '2024-05-01T10:00:00'"));
    QVERIFY(!warns("t.parquet", "'2024-05-01T10:00:00' <= k"));
    QVERIFY(!warns("t.parquet", "k.rstrip('Z') < k.rstrip('Z')"));
    QVERIFY(!warns("n.parquet", "float(k) > 9"));
  }

  void joinsByValue_data() {
    QTest::addColumn<QStringList>("left");  // A type and its lines; no type for CSV.
    QTest::addColumn<QStringList>("right");
    QTest::addColumn<QString>("matches");
    const QString isUnsigned = "{type: string, format: unsigned}";
    QTest::newRow("int64 and uint64") << QStringList{"integer", "1152921504606846976\n5"}
                                      << QStringList{isUnsigned, "1152921504606846977\n5"} << "5";
    QTest::newRow("int64 and a uint64 with its bits")
        << QStringList{"integer", "-1\n1152921504606846976"}
        << QStringList{isUnsigned, "18446744073709551615\n1152921504606846976"} << "1152921504606846976";
    QTest::newRow("ms and us") << QStringList{"{type: string, format: timestamp, scale: 3}",
                                              "2024-05-01T10:00:00.120Z\n2024-05-01T11:00:00Z"}
                               << QStringList{"{type: string, format: timestamp, scale: 6}",
                                              "2024-05-01 12:00:00.12+02:00\n2024-05-01T11:00:00.000001Z"}
                               << R"("2024-05-01T10:00:00.12Z")";
    QTest::newRow("decimals of two scales")
        << QStringList{"{type: string, format: decimal, precision: 9, scale: 2}", "1.10\n2"}
        << QStringList{"{type: string, format: decimal, precision: 38, scale: 20}", "1.1\n2.001"} << "1.1";
    QTest::newRow("decimal and CSV")
        << QStringList{"{type: string, format: decimal, precision: 18, scale: 4}", "0.3\n7.25"}
        << QStringList{"", "0.30\n7.2"} << "0.3";
    QTest::newRow("date and CSV") << QStringList{"{type: string, format: date}", "2024-02-29\n2024-03-01"}
                                  << QStringList{"", "2024-02-29"} << R"("2024-02-29")";
  }
  void joinsByValue() {
    QFETCH(const QStringList, left);
    QFETCH(const QStringList, right);
    QFETCH(const QString, matches);
    Folder folder;
    folder.writeKeys("a.parquet", left[0].toStdString(), left[1].toStdString());
    folder.write("b.csv", "k\n" + right[1].toStdString());
    if (!right[0].isEmpty()) folder.writeKeys("b.parquet", right[0].toStdString(), right[1].toStdString());
    QCOMPARE(folder.rowsOf({readerOf("a.parquet"),
                            readerOf(right[0].isEmpty() ? "b.csv" : "b.parquet", {}, "Other"),
                            joinOf("inner", "{b: []}")}),
             "{\"k\":" + matches.toStdString() + "}\n");
  }

  void sumsDecimals() {
    Folder folder;
    folder.writeKeys("a.parquet", "{type: string, format: decimal, precision: 38, scale: 18}",
                     "19.75\n0.50\n");
    QCOMPARE(folder.rowsOf(
                 {readerOf("a.parquet"),
                  "{type: Combine, input: In, config: {language: python, group_by: [], combine: {k: sum}}}"}),
             "{\"k\":20.25}\n");
  }

  void survivesRoundTrips_data() {
    QTest::addColumn<int>("seed");
    for (int seed = 1; seed <= 80; ++seed) QTest::addRow("seed %d", seed) << seed;
  }
  void survivesRoundTrips() {
    QFETCH(const int, seed);
    const RandomTable table(seed);
    Folder folder;
    folder.threads = 1 + seed % 4;
    folder.chunkBytes = seed % 2 == 0 ? 0 : 2000;
    folder.write("in.jsonl", table.lines);
    QCOMPARE(folder.run({readerOf("in.jsonl", table.columns), writerOf("out.parquet")}), "");
    QCOMPARE(folder.rowsOf({readerOf("out.parquet", table.columns)}), table.lines);
  }

  void writesTheSameBytesOnAnyThreads() {
    constexpr int kRows = 1'100'000;
    Folder folder;
    std::string facts = "id,k\n";
    for (int id = 0; id < kRows; ++id) facts += std::to_string(id) + ',' + std::to_string(id % 7) + '\n';
    folder.write("facts.csv", facts);
    folder.write("names.csv", "k,name\n1,one\n2,\n3,one\n4,four\n9,nine\n");
    for (const int threads : {1, 4}) {
      folder.threads = threads;
      QCOMPARE(folder.run({readerOf("facts.csv"), readerOf("names.csv", {}, "Other"),
                           joinOf("outer", "{b: [name]}"),
                           writerOf(std::to_string(threads) + ".parquet", "Joined")}),
               "");
    }
    QVERIFY(folder.read("1.parquet") == folder.read("4.parquet"));
    QCOMPARE(folder.groupsOf("4.parquet").size(), 3U);
    QVERIFY(folder.rowsOf({readerOf("4.parquet")}) ==
            folder.rowsOf(
                {readerOf("facts.csv"), readerOf("names.csv", {}, "Other"), joinOf("outer", "{b: [name]}")}));
  }

  void leavesUnmatchedValuesOutOfTheFile() {
    Folder folder;
    std::string facts = "k\n";
    for (int row = 0; row < 100; ++row) facts += "1\n";
    folder.write("facts.csv", facts);
    folder.write("names.csv", "k,name\n1,public\n2,SECRET\n");
    QCOMPARE(folder.run({readerOf("facts.csv"), readerOf("names.csv", {}, "Other"),
                         joinOf("inner", "{b: [name]}"), writerOf("out.parquet", "Joined")}),
             "");
    QVERIFY(folder.read("out.parquet").contains("public"));
    QVERIFY(!folder.read("out.parquet").contains("SECRET"));
  }

  void writesColumnsAsDeclared() {
    Folder folder;
    folder.write("in.csv", "day,price\n2024-02-29,1.50\n");
    const auto writeAs = [&](const std::string& columns) {
      return folder.run(
          {readerOf("in.csv"), writerOf("out.parquet, header: [Day, Price], columns: {" + columns + "}")});
    };
    QCOMPARE(writeAs("price: {type: number, format: decimal, precision: 5, scale: 2}, day: {type: string, "
                     "format: date}"),
             "");
    const Schema expected{{"Day", Type::Text, {Detail::Form::Date}},
                          {"Price", Type::Double, {Detail::Form::Decimal, 5, 2}}};
    QVERIFY(folder.schemaOf("out.parquet") == expected);
    QCOMPARE(folder.rowsOf({readerOf("out.parquet")}), R"({"Day":"2024-02-29","Price":1.5})"
                                                       "\n");
    QCOMPARE(writeAs("day: {type: string, format: date}"), "");
    QVERIFY(folder.schemaOf("out.parquet") == (Schema{expected[0], {"Price", Type::Double}}));
    QVERIFY(writeAs("day: string, price: {type: array, items: number}").starts_with("wrong-type"));
  }

  void writesAFileWithNoRows() {
    Folder folder;
    QCOMPARE(folder.run(
                 {readerOf(kFiles + "groups.parquet"), filterOf("id < 0"), writerOf("out.parquet", "Kept")}),
             "");
    QCOMPARE(folder.rowsOf({readerOf("out.parquet")}), "");
    QVERIFY(folder.schemaOf("out.parquet") == folder.schemaOf(kFiles + "groups.parquet"));
  }

  void refusesValuesThatTheirTypeCannotHold_data() {
    QTest::addColumn<QString>("type");
    QTest::addColumn<QString>("lines");
    QTest::newRow("no such day") << "date" << "2024-02-29\n2023-02-29";
    QTest::newRow("too fine") << "time, scale: 3" << "10:00:00.001\n10:00:00.0001";
    QTest::newRow("too late") << "timestamp, scale: 9" << "2262-01-01\n2263-01-01";
    QTest::newRow("a zone") << "local-timestamp" << "2024-01-01 10:00\n2024-01-01 10:00Z";
    QTest::newRow("rounded") << "decimal, precision: 4, scale: 2" << "1.250\n1.255";
    QTest::newRow("too large") << "decimal, precision: 4, scale: 2" << "99.99\n100";
    QTest::newRow("negative") << "unsigned" << "0\n-1";
    QTest::newRow("not hexadecimal") << "bytes" << "0f\n0g";
  }
  void refusesValuesThatTheirTypeCannotHold() {
    QFETCH(const QString, type);
    QFETCH(const QString, lines);
    Folder folder;
    folder.write("in.csv", "k\n" + lines.toStdString());
    folder.write("out.parquet", "old");
    const std::string error =
        folder.run({readerOf("in.csv", "k: {type: string, format: " + type.toStdString() + "}"),
                    writerOf("out.parquet")});
    QVERIFY2(error.starts_with("unwritable-value at in.csv:3"), error.c_str());
    QCOMPARE(folder.read("out.parquet"), "old");
    QCOMPARE(folder.fileNames(), QStringList({"in.csv", "out.parquet"}));
  }

  // A group is skipped if the filter's result stays the same when that group's pages are destroyed.
  void skipsRowGroups_data() {
    QTest::addColumn<QString>("keep");
    QTest::addColumn<QString>("skipped");
    const auto add = [](const char* keep, const char* skipped) { QTest::newRow(keep) << keep << skipped; };
    add("id >= 20", "01");
    add("id > 19", "01");
    add("id > 18.5", "0");
    add("9 >= id", "123");
    add("10 <= id < 20", "023");
    add("id == 35 or id == -5", "012");
    add("id in (3, 25)", "13");
    add("id != 3", "");
    add("not id > 19", "");
    add("name < 'n10'", "123");
    add("day == '2024-01-15'", "023");
    add("price > 7.25", "012");
    add("at > '2024-01-01T00:00:00.5Z'", "");  // As text, the whole second in the first group is greater.
    add("at >= '2024-01-01T00:00:03'", "012");
    add("ratio != 1", "");  // The third group has a NaN.
    add("ratio > 1", "0123");
    add("gaps is None", "01");
    add("gaps == 5", "123");
    add("gaps != 5", "");
    add("gaps is not None and gaps > 100", "0123");
    add("id < 20 and gaps > 15", "023");
    add("id > 29 and id % 2 == 0", "012");
    add("id % 2 == 0 and id > 29", "");
  }
  void skipsRowGroups() {
    QFETCH(const QString, keep);
    QFETCH(const QString, skipped);
    Folder folder;
    const std::string whole = readFile(kFiles + "groups.parquet").value();
    folder.write("whole.parquet", whole);
    // The call keeps the condition from being understood.
    const std::string expected =
        folder.rowsOf({readerOf("whole.parquet"), filterOf("bool(" + keep.toStdString() + ")")});
    QVERIFY2(expected.empty() || expected.starts_with('{'), expected.c_str());
    QCOMPARE(folder.rowsOf({readerOf("whole.parquet"), filterOf(keep.toStdString())}), expected);
    QString found;
    for (int number = 0; const pq::GroupFacts& group : folder.groupsOf("whole.parquet")) {
      const std::string name = std::to_string(number) + ".parquet";
      folder.write(name, std::string(whole).replace(group.chunks[0].offset, 8, 8, '\xFF'));
      if (folder.rowsOf({readerOf(name), filterOf(keep.toStdString())}) == expected)
        found += QString::number(number);
      ++number;
    }
    QCOMPARE(found, skipped);
  }

  void skippingHidesNoErrorAndNoRow() {
    Folder folder;
    const std::string reader = readerOf(kFiles + "groups.parquet");
    QVERIFY(folder.rowsOf({reader, filterOf("gaps > 100")}).ends_with("groups.parquet:26"));
    QVERIFY(folder.rowsOf({reader, filterOf("1 / (id - 7) > 0 and id > 100")}).ends_with("groups.parquet:8"));

    const auto counts = folder.engine.countRows(folder.pipeline({reader, filterOf("id >= 35")})).value().rows;
    QCOMPARE(counts[0], 40U);
    QCOMPARE(counts[1], 5U);

    const auto rowsIn = [&](const std::string& name) {
      return sortedLines(folder.rowsOf({readerOf(name)})).size();
    };
    QCOMPARE(folder.run({reader, filterOf("id >= 35"), writerOf("a.parquet", "Kept"), writerOf("b.parquet")}),
             "");
    QCOMPARE(rowsIn("b.parquet"), 40);
    QCOMPARE(folder.run({reader, filterOf("id >= 35"), filterOf("id < 3", "Low"),
                         writerOf("a.parquet", "Kept"), writerOf("b.parquet", "Low")}),
             "");
    QCOMPARE(rowsIn("a.parquet"), 5);
    QCOMPARE(rowsIn("b.parquet"), 3);
  }

  void readsTheFilesOfAPatternAlike() {
    Folder folder;
    const std::string decimal = "{type: string, format: decimal, precision: 38, scale: 8}";
    folder.writeKeys("d1.parquet", decimal, "12\n0.00001\n");
    folder.writeKeys("d2.parquet", decimal, "1234567890123456789.5\n");
    QCOMPARE(sortedLines(folder.rowsOf({readerOf("d?.parquet")})),
             QStringList({R"({"k":"0.00001"})", R"({"k":"12"})", R"({"k":"1234567890123456789.5"})"}));

    folder.write("b1.parquet", readFile(kFiles + "types.parquet").value());
    folder.writeKeys("b2.parquet, header: [old_text]", "{type: string, format: bytes}", "ff\n");
    QVERIFY(folder.rowsOf({readerOf("b?.parquet")}).contains(R"("old_text":"c3a9")"));
  }

  void skipsRowGroupsInEachFileOfAPattern() {
    Folder folder;
    const std::string whole = readFile(kFiles + "groups.parquet").value();
    folder.write("1.parquet", whole);
    folder.write("2.parquet",
                 std::string(whole).replace(folder.groupsOf("1.parquet")[0].chunks[0].offset, 8, 8, '\xFF'));
    const auto counts =
        folder.engine.countRows(folder.pipeline({readerOf("?.parquet"), filterOf("id >= 35")})).value().rows;
    QCOMPARE(counts[0], 80U);
    QCOMPARE(counts[1], 10U);
    QCOMPARE(folder.rowsOf({readerOf("?.parquet"), filterOf("id >= 5")}), "damaged-parquet at 2.parquet");
  }

  void readsOnlyNeededColumns() {
    Folder folder;
    folder.write("in.csv", "a,b\n1,2\n");
    QCOMPARE(folder.run({readerOf("in.csv"), writerOf("in.parquet")}), "");
    folder.write("in.parquet", folder.read("in.parquet").replace(pq::kMagic.size(), 8, 8, '\xFF'));
    QCOMPARE(folder.rowsOf({readerOf("in.parquet"),
                            "{type: MapToFields, input: In, config: {language: python, fields: {b: b}}}"}),
             "{\"b\":2}\n");
    QCOMPARE(folder.rowsOf({readerOf("in.parquet")}), "damaged-parquet at in.parquet");
  }

  void refusesBadFiles() {
    Folder folder;
    const std::string good = readFile(kFiles + "groups.parquet").value();
    const auto errorOf = [&](const std::string& bytes) {
      folder.write("bad.parquet", bytes);
      return folder.rowsOf({readerOf("bad.parquet")});
    };
    QCOMPARE(errorOf(""), "not-parquet at bad.parquet");
    QCOMPARE(errorOf("id,name\n1,a\n"), "not-parquet at bad.parquet");
    QCOMPARE(errorOf("PAR1"), "truncated-parquet at bad.parquet");
    QCOMPARE(errorOf(good.substr(0, good.size() - 1)), "truncated-parquet at bad.parquet");
    QCOMPARE(errorOf("PARE....PARE"), "encrypted-parquet at bad.parquet");
    QCOMPARE(errorOf(std::string(good).replace(good.size() - 8, 4, "\xFF\xFF\xFF\x7F")),
             "damaged-parquet at bad.parquet");
    fs::create_directory(folder.path("folder.parquet"));
    QVERIFY(folder.rowsOf({readerOf("folder.parquet")}).starts_with("unreadable-file"));
  }

  void refusesAnEndlessSchema() {
    using namespace std::string_literals;
    std::string footer = "\x15\x02\x19\xfc\xc1\x9a\x0c";  // The version, then a list of 200,001 entries.
    for (int level = 0; level < 200'000; ++level) footer += "\x35\x00\x18\x01z\x15\x02\x00"s;
    footer += "\x15\x02\x25\x00\x18\x01z\x00\x16\x00\x19\x0c\x00"s;
    const auto size = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(footer.size()));
    Folder folder;
    folder.write("bad.parquet", "PAR1" + footer + std::string(size.data(), size.size()) + "PAR1");
    QCOMPARE(folder.rowsOf({readerOf("bad.parquet")}), "damaged-parquet at bad.parquet");
  }

  void refusesAbsurdSizes() {
    const std::vector<std::function<void(pq::GroupFacts&)>> edits{
        [](pq::GroupFacts& group) { group.rowCount = -1; },
        [](pq::GroupFacts& group) { group.rowCount = 2; },
        [](pq::GroupFacts& group) { group.rowCount = group.chunks[0].levelCount = std::int64_t{1} << 62U; },
        [](pq::GroupFacts& group) { group.rowCount = group.chunks[0].levelCount = std::int64_t{1} << 39U; },
        [](pq::GroupFacts& group) { group.chunks[0].offset = std::int64_t{1} << 50U; },
        [](pq::GroupFacts& group) { group.chunks[0].storedBytes = std::int64_t{1} << 50U; }};
    for (const auto& edit : edits) {
      Folder folder;
      folder.writeKeys("in.parquet", "integer", "1\n2\n3\n");
      folder.editFooter("in.parquet", edit);
      QCOMPARE(folder.run({readerOf("in.parquet"), writerOf("out.parquet")}),
               "damaged-parquet at in.parquet");
    }
  }

  void survivesRandomDamage() {
    Folder folder;
    QCOMPARE(folder.run({readerOf(kFiles + "types.parquet"), writerOf("own.parquet")}), "");
    const std::array originals{folder.read("own.parquet"), readFile(kFiles + "types.parquet").value()};
    std::mt19937_64 random(1);
    int refusals = 0;
    for (int round = 0; round < 600; ++round) {
      std::string bytes = originals[round % 2];
      bytes[random() % bytes.size()] = static_cast<char>(random());
      folder.write("bad.parquet", bytes);
      const std::string rows = folder.rowsOf({readerOf("bad.parquet")});
      QVERIFY2(rows.starts_with('{') || rows.contains(" at bad.parquet"),
               (std::to_string(round) + ": " + rows).c_str());
      refusals += rows.starts_with('{') ? 0 : 1;
    }
    QVERIFY(refusals > 100);
  }

  void noticesAFileThatShrinks() {
    Folder folder;
    folder.write("in.parquet", readFile(kFiles + "groups.parquet").value());
    folder.threads = 1;
    Request request = folder.pipeline({readerOf("in.parquet"), writerOf("out.parquet")});
    request.onProgress = [&](double /*share*/) { fs::resize_file(folder.path("in.parquet"), 100); };
    const auto summary = folder.engine.run(request, [](std::string_view) {});
    QVERIFY(!summary);
    QCOMPARE(describeError(summary.error().front(), *request.document), "file-changed at in.parquet");
    QCOMPARE(folder.fileNames(), QStringList{"in.parquet"});
  }
};

}  // namespace tenon::test

QTEST_GUILESS_MAIN(tenon::test::ParquetTest)
#include "parquet_test.moc"
